#pragma once

#include "net/session/roster.hpp"

#include <memory>

namespace cohort::net {

/// Names a saved world by its hash. Zero names none.
using BaselineId = std::uint64_t;
inline constexpr std::size_t kMostBaselines = 4;

/// Bytes compressed, as a delta if they name a baseline.
struct Packed {
    BaselineId baseline = 0;
    std::uint32_t plain_bytes = 0;
    Bytes bytes;

    void fields(auto& wire) {
        wire(fixed(baseline), at_most(plain_bytes, kMaxSnapshotBytes),
             at_most(bytes, kMaxSnapshotBytes + (kMaxSnapshotBytes >> 7)));
    }
};

/// The saved worlds that a snapshot may be a delta against: the starting one and the latest few.
class Baselines {
public:
    /// The first is kept for good.
    void keep(Bytes world);
    /// What we hold, newest first. These stay available to `unpack` until the next offer.
    [[nodiscard]] std::vector<BaselineId> offer();

    /// Against the first of `offered` that we hold too, if any.
    [[nodiscard]] Packed pack(ByteView plain, std::span<const BaselineId> offered = {}) const;
    /// Nothing if the bytes are damaged or the baseline is not one that we offered.
    [[nodiscard]] std::optional<Bytes> unpack(const Packed& packed) const;

private:
    struct Baseline {
        BaselineId id = 0;
        std::shared_ptr<const Bytes> world;
    };

    std::vector<Baseline> held_;
    std::vector<Baseline> offered_;
};

} // namespace cohort::net
