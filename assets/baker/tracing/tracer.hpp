#pragma once

#include <span>

#include "assets/baker/tracing/intersection.hpp"

namespace cohort::baker {

/// Finds what rays meet in a mesh, through a tree of bounding boxes. The mesh must outlive it.
class Tracer {
public:
    explicit Tracer(const Mesh& mesh);

    /// The hit has no shape if the ray meets none within `reach`.
    [[nodiscard]] Hit nearest(const Ray& ray, double reach) const;

    /// Whether anything that casts a shadow lies within `reach`.
    [[nodiscard]] bool blocked(const Ray& ray, double reach) const;

private:
    static constexpr int kBranches = 4;

    /// A number for each branch, so that one instruction tests four boxes.
    using Lanes = float __attribute__((vector_size(kBranches * sizeof(float))));

    struct Node {
        Lanes faces[2][3]{}; ///< The low and the high face of each branch's box, on each axis.
        std::array<int, kBranches> children{};
        std::array<const Shape*, kBranches> shapes{}; ///< Set where a branch is a leaf.
        int count = 0;
    };

    int build(std::span<const Shape*> shapes);

    template <bool kAnyWillDo>
    [[nodiscard]] Hit search(const Ray& ray, double reach) const;

    std::vector<Node> nodes_;
};

} // namespace cohort::baker
