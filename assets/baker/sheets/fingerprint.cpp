#include "assets/baker/sheets/fingerprint.hpp"

#include <xxhash.h>

#include "assets/sprites/sheet.hpp"

namespace cohort::baker {
namespace {

/// Collects numbers to be hashed. Hashing structs whole would take in their padding.
class Numbers {
public:
    template <class... Values>
    void add(const Values&... values) {
        (add_one(values), ...);
    }
    [[nodiscard]] std::uint64_t hash(std::uint64_t seed) const {
        return XXH3_64bits_withSeed(numbers_.data(), numbers_.size() * sizeof(double), seed);
    }

private:
    void add_one(double value) { numbers_.push_back(value); }
    void add_one(const Vec3& v) { add(v.x, v.y, v.z); }

    std::vector<double> numbers_;
};

std::uint64_t hash_mesh(const Mesh& mesh, std::uint64_t seed) {
    Numbers numbers;
    for (const Shape& shape : mesh.shapes()) {
        const auto& [x, y, z, origin] = shape.to_local;
        const auto& [finish, rgb, player, gain] = shape.material;
        numbers.add(static_cast<int>(shape.form), x, y, z, origin, shape.top_radius);
        numbers.add(static_cast<int>(finish), player, gain, shape.colour, shape.leaf_normal);
        for (const Plane& plane : shape.planes) {
            numbers.add(plane.normal, plane.distance);
        }
    }
    return numbers.hash(seed);
}

/// The hash of a test card that has every form in every finish. Any change to the tracer, the
/// light or the file format that shows in it makes the cache stale, with no version to remember.
std::uint64_t hash_test_card() {
    Mesh card;
    for (int i = 0; i <= static_cast<int>(Finish::Glow); ++i) {
        const Material material{static_cast<Finish>(i), 0xb09070, i == 0};
        const Vec3 spot = around(i * kGoldenDegrees, 0.22 * std::sqrt(i));
        card.box(spot, {0.12, 0.12}, 0.3, material);
        card.cone(spot + up(0.3), spot + up(0.5), 0.12, 0.05, material);
        card.ball(spot + up(0.55), 0.1, material);
    }
    const sprites::Clip clip{.frames = 2,
                             .packed = {pack(photograph(card, kUnitLook)),
                                        pack(photograph_icon(card, kEmblemLook, {}))}};
    const std::string bytes = sprites::encode_sheet({0, {clip}});
    return XXH3_64bits(bytes.data(), bytes.size());
}

} // namespace

std::uint64_t fingerprint(const ClipPlan& plan) {
    static const std::uint64_t test_card = hash_test_card();
    const auto& [outline, fill, reach, sharpen, shadow, samples, grounded] = plan.look;
    Numbers settings;
    settings.add(outline, fill, reach, sharpen, shadow, samples, grounded);
    settings.add(plan.facings, plan.frames);
    if (plan.icon) {
        settings.add(plan.icon->centre, plan.icon->size);
    }
    std::uint64_t hash = settings.hash(test_card);
    for (int facing = 0; facing < plan.facings; ++facing) {
        for (int frame = 0; frame < plan.frames; ++frame) {
            hash = hash_mesh(plan.mesh(facing, frame), hash);
        }
    }
    return hash;
}

} // namespace cohort::baker
