#include "net/session/baselines.hpp"

#include "net/wire/serial.hpp"

#include <zstd.h>
#include <zstd_errors.h>

#include <new>
#include <stdexcept>

namespace cohort::net {
namespace {

// Packing runs on the session's thread, so big worlds get the quick setting.
constexpr std::size_t kBigWorldBytes = kMiB;
constexpr int kThoroughLevel = 5;
constexpr int kQuickLevel = 1;
// Beyond this the ordinary match finder loses sight of the baseline.
constexpr std::size_t kLongDistanceBytes = 128 * kKiB;
constexpr int kSmallestWindowLog = 10;
constexpr int kLargestWindowLog = 27;

template <class Context, class Free>
std::unique_ptr<Context, Free> owned(Context* context, Free release) {
    if (context == nullptr) {
        throw std::bad_alloc{};
    }
    return {context, release};
}

} // namespace

void Baselines::keep(Bytes world) {
    const auto id = leading_number<BaselineId>(digest({world}));
    if (held_.size() == kMostBaselines) {
        held_.erase(held_.begin() + 1);
    }
    held_.push_back({id, std::make_shared<const Bytes>(std::move(world))});
}

std::vector<BaselineId> Baselines::offer() {
    offered_ = held_;
    std::vector<BaselineId> ids;
    ids.reserve(held_.size());
    for (const Baseline& baseline : held_) {
        ids.insert(ids.begin(), baseline.id);
    }
    return ids;
}

Packed Baselines::pack(ByteView plain, std::span<const BaselineId> offered) const {
    Packed packed{.plain_bytes = static_cast<std::uint32_t>(plain.size())};
    ByteView base;
    for (const BaselineId id : offered) {
        if (const auto* found = find_by(held_, &Baseline::id, id)) {
            packed.baseline = id;
            base = *found->world;
            break;
        }
    }
    const auto context = owned(ZSTD_createCCtx(), ZSTD_freeCCtx);
    const auto set = [&](ZSTD_cParameter parameter, int value) {
        ZSTD_CCtx_setParameter(context.get(), parameter, value);
    };
    const auto reach_log = static_cast<int>(std::bit_width(base.size() + plain.size()));
    set(ZSTD_c_compressionLevel, plain.size() > kBigWorldBytes ? kQuickLevel : kThoroughLevel);
    set(ZSTD_c_checksumFlag, 1);
    set(ZSTD_c_windowLog, std::clamp(reach_log, kSmallestWindowLog, kLargestWindowLog));
    if (base.size() > kLongDistanceBytes) {
        set(ZSTD_c_enableLongDistanceMatching, 1);
    }
    ZSTD_CCtx_refPrefix(context.get(), base.data(), base.size());
    packed.bytes.resize(ZSTD_compressBound(plain.size()));
    const std::size_t size = ZSTD_compress2(context.get(), packed.bytes.data(), packed.bytes.size(),
                                            plain.data(), plain.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation) {
        throw std::bad_alloc{};
    }
    if (ZSTD_isError(size) != 0) {
        throw std::runtime_error{ZSTD_getErrorName(size)};
    }
    packed.bytes.resize(size);
    return packed;
}

std::optional<Bytes> Baselines::unpack(const Packed& packed) const {
    auto* base = find_by(offered_, &Baseline::id, packed.baseline);
    if ((packed.baseline != 0 && base == nullptr) ||
        ZSTD_getFrameContentSize(packed.bytes.data(), packed.bytes.size()) != packed.plain_bytes) {
        return std::nullopt;
    }
    const auto context = owned(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (packed.baseline != 0) {
        ZSTD_DCtx_refPrefix(context.get(), base->world->data(), base->world->size());
    }
    Bytes plain(packed.plain_bytes);
    const std::size_t size = ZSTD_decompressDCtx(context.get(), plain.data(), plain.size(),
                                                 packed.bytes.data(), packed.bytes.size());
    return size == plain.size() ? std::optional{std::move(plain)} : std::nullopt;
}

} // namespace cohort::net
