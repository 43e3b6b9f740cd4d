#include "assets/baker/tracing/tracer.hpp"

#include <limits>

namespace cohort::baker {
namespace {

using Shapes = std::span<const Shape*>;

constexpr std::array kAxes{&Vec3::x, &Vec3::y, &Vec3::z};

/// Boxes are tested in single precision, and must not round to less than their contents.
constexpr double kBoxMargin = 1e-4;

/// No split is more uneven than 1 in 8, which bounds the depth of the tree.
constexpr std::size_t kMostUnevenSplit = 8;
constexpr std::size_t kMaxPendingNodes = 256;

double half_area(const Bounds& bounds) {
    const Vec3 size = bounds.size();
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

void sort_along(Shapes shapes, double Vec3::* axis) {
    std::sort(shapes.begin(), shapes.end(), [axis](const Shape* a, const Shape* b) {
        return a->bounds.centre().*axis < b->bounds.centre().*axis;
    });
}

/// Parts the shapes in two, such that a ray is expected to test the fewest.
std::array<Shapes, 2> split_by_area(Shapes shapes) {
    const std::size_t count = shapes.size();
    const std::size_t least = std::max<std::size_t>(1, count / kMostUnevenSplit);
    double best_cost = std::numeric_limits<double>::max();
    double Vec3::* best_axis = kAxes[0];
    std::size_t best_size = least;
    std::vector<double> tail_cost(count);
    for (const auto axis : kAxes) {
        sort_along(shapes, axis);
        Bounds tail;
        for (std::size_t i = count - 1; i > 0; --i) {
            tail.include(shapes[i]->bounds);
            tail_cost[i] = half_area(tail) * static_cast<double>(count - i);
        }
        Bounds head;
        for (std::size_t size = 1; size + least <= count; ++size) {
            head.include(shapes[size - 1]->bounds);
            const double cost = half_area(head) * static_cast<double>(size) + tail_cost[size];
            if (size >= least && cost < best_cost) {
                best_cost = cost;
                best_axis = axis;
                best_size = size;
            }
        }
    }
    sort_along(shapes, best_axis);
    return {shapes.first(best_size), shapes.subspan(best_size)};
}

} // namespace

Tracer::Tracer(const Mesh& mesh) {
    std::vector<const Shape*> shapes;
    shapes.reserve(mesh.shapes().size());
    for (const Shape& shape : mesh.shapes()) {
        shapes.push_back(&shape);
    }
    if (shapes.empty()) {
        nodes_.emplace_back();
    } else {
        build(shapes);
    }
}

int Tracer::build(std::span<const Shape*> shapes) {
    std::vector<Shapes> groups{shapes};
    while (groups.size() < std::min<std::size_t>(kBranches, shapes.size())) {
        Shapes& largest = *std::ranges::max_element(groups, {}, &Shapes::size);
        const auto [first, second] = split_by_area(largest);
        largest = first;
        groups.push_back(second);
    }
    const auto index = static_cast<int>(nodes_.size());
    nodes_.emplace_back();
    Node node;
    for (const Shapes group : groups) {
        Bounds bounds;
        for (const Shape* shape : group) {
            bounds.include(shape->bounds);
        }
        const int branch = node.count++;
        for (std::size_t axis = 0; axis < kAxes.size(); ++axis) {
            node.faces[0][axis][branch] = static_cast<float>(bounds.low.*kAxes[axis] - kBoxMargin);
            node.faces[1][axis][branch] = static_cast<float>(bounds.high.*kAxes[axis] + kBoxMargin);
        }
        if (group.size() == 1) {
            node.shapes[branch] = group.front();
        } else {
            node.children[branch] = build(group);
        }
    }
    nodes_[index] = node;
    return index;
}

template <bool kAnyWillDo>
Hit Tracer::search(const Ray& ray, double reach) const {
    const auto& [origin, direction] = ray;
    const auto lanes = [](double value) { return Lanes{} + static_cast<float>(value); };
    const Lanes start[]{lanes(origin.x), lanes(origin.y), lanes(origin.z)};
    const Lanes slowness[]{1 / lanes(direction.x), 1 / lanes(direction.y), 1 / lanes(direction.z)};
    const std::array near_face{direction.x < 0 ? 1 : 0, direction.y < 0 ? 1 : 0,
                               direction.z < 0 ? 1 : 0};

    Hit hit{reach};
    std::array<int, kMaxPendingNodes> pending;
    pending[0] = 0;
    for (std::size_t pending_count = 1; pending_count > 0;) {
        const Node& node = nodes_[pending[--pending_count]];
        Lanes enter{};
        Lanes leave = lanes(hit.distance);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; ++axis) {
            const Lanes in = (node.faces[near_face[axis]][axis] - start[axis]) * slowness[axis];
            const Lanes out =
                (node.faces[1 - near_face[axis]][axis] - start[axis]) * slowness[axis];
            enter = in > enter ? in : enter;
            leave = out < leave ? out : leave;
        }
        const auto crossed = enter <= leave;
        for (int branch = 0; branch < node.count; ++branch) {
            if (crossed[branch] == 0) {
                continue;
            }
            const Shape* shape = node.shapes[branch];
            if (shape == nullptr) {
                pending[pending_count++] = node.children[branch];
            } else if constexpr (!kAnyWillDo) {
                intersect(*shape, ray, hit);
            } else if (shape->material.finish != Finish::Glow && intersect(*shape, ray, hit)) {
                return hit;
            }
        }
    }
    return hit;
}

Hit Tracer::nearest(const Ray& ray, double reach) const {
    return search<false>(ray, reach);
}

bool Tracer::blocked(const Ray& ray, double reach) const {
    return search<true>(ray, reach).shape != nullptr;
}

} // namespace cohort::baker
