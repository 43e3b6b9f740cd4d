#include "game/render/drawing/art.hpp"

#include <algorithm>

#include <stb_image_resize.h>

#include "assets/sprites/sheet.hpp"
#include "game/base/files/folders.hpp"
#include "game/base/text/text.hpp"
#include "game/render/drawing/camera.hpp"
#include "game/render/drawing/canvas.hpp"
#include "game/render/drawing/noise.hpp"

namespace cohort::game {
namespace {

constexpr std::size_t kSpriteBudgetBytes = 96 << 20;
/// About eight soldiers.
constexpr std::size_t kUnpackedBytesPerFrame = 128 << 10;

Image icon_image(const sprites::Frame& frame, Pixel colour, int size_px) {
    const sprites::Image body = sprites::tinted(frame, {static_cast<std::uint8_t>(colour >> 16),
                                                        static_cast<std::uint8_t>(colour >> 8),
                                                        static_cast<std::uint8_t>(colour)});
    Image square{sprites::kIconPixels, sprites::kIconPixels};
    for (int y = 0; y < body.height; ++y) {
        for (int x = 0; x < body.width; ++x) {
            const std::uint8_t* rgba = body.pixels.data() + body.offset(x, y);
            if (square.contains(body.left + x, body.top + y)) {
                square.at(body.left + x, body.top + y) =
                    Pixel{rgba[3]} << 24 | rgba[0] << 16 | rgba[1] << 8 | rgba[2];
            }
        }
    }
    if (size_px == sprites::kIconPixels) {
        return square;
    }
    Image sized{size_px, size_px};
    stbir_resize_uint8_generic(
        reinterpret_cast<const unsigned char*>(square.row(0)), square.width(), square.height(), 0,
        reinterpret_cast<unsigned char*>(sized.row(0)), size_px, size_px, 0, 4, 3, 0,
        STBIR_EDGE_CLAMP, STBIR_FILTER_CATMULLROM, STBIR_COLORSPACE_LINEAR, nullptr);
    return sized;
}

} // namespace

Art::Art() : Art{baked_folder()} {}

Art::Art(std::filesystem::path folder)
    : folder_{std::move(folder)},
      noise_maker_{default_job_runner().run_once([] { std::ignore = Noise::tables(); })} {}

Art::~Art() = default;

Result<> Art::check() const {
    const auto sheet = sprites::load_sheet(folder_, "villager");
    return sheet ? Result<>{} : fail(tr("The game's pictures cannot be read: {}", sheet.error()));
}

std::size_t Art::KeyHash::operator()(const Key& key) const {
    return std::hash<const void*>{}(key.clip) * 31 + key.index * 0x9e3779b1U + key.colour * 7 +
           key.zoom_step;
}

const sprites::Sheet* Art::sheet(std::string_view model) {
    auto found = sheets_.find(model);
    if (found == sheets_.end()) {
        auto loaded = sprites::load_sheet(folder_, model);
        found = sheets_
                    .emplace(model, loaded ? std::make_unique<sprites::Sheet>(std::move(*loaded))
                                           : nullptr)
                    .first;
    }
    return found->second.get();
}

const sprites::Clip* Art::clip(std::string_view model, std::string_view name) {
    const sprites::Sheet* found = sheet(model);
    return found != nullptr ? found->find(name) : nullptr;
}

Art::Key Art::key_of(const Pose& pose, int zoom_step) {
    const unsigned facing = pose.facing % pose.clip->facings;
    return {pose.clip, facing * pose.clip->frames + pose.frame % pose.clip->frames, pose.colour,
            zoom_step, pose.dim};
}

void Art::keep(Kept& kept, Sprite sprite, bool rough) {
    sprite_bytes_ += sprite.bytes();
    sprite_bytes_ -= kept.sprite ? kept.sprite->bytes() : 0;
    kept = {std::make_shared<const Sprite>(std::move(sprite)), ++uses_, rough};
}

std::shared_ptr<const Sprite> Art::sprite(const Pose& pose, int zoom_step) {
    if (pose.clip == nullptr) {
        return nullptr;
    }
    if (sprite_bytes_ > kSpriteBudgetBytes) {
        forget_oldest();
    }
    Kept& kept = sprites_[key_of(pose, zoom_step)];
    if (!kept.sprite || kept.rough) {
        Sprite made = make_sprite(
            pose.clip->frame(pose.facing % pose.clip->facings, pose.frame % pose.clip->frames),
            pose.colour, kZoomSteps[zoom_step]);
        if (pose.dim) {
            dim(made);
        }
        // The smallest cost about as much as those of natural size, from which they are made.
        unpacked_bytes_ +=
            static_cast<std::size_t>(static_cast<float>(made.bytes()) /
                                     std::min(kZoomSteps[zoom_step] * kZoomSteps[zoom_step], 1.0f));
        keep(kept, std::move(made), false);
    }
    kept.last_use = ++uses_;
    return kept.sprite;
}

std::shared_ptr<const Sprite> Art::sprite_or_stand_in(const Pose& pose, int zoom_step) {
    if (pose.clip == nullptr || unpacked_bytes_ < kUnpackedBytesPerFrame) {
        return sprite(pose, zoom_step);
    }
    if (const auto found = sprites_.find(key_of(pose, zoom_step)); found != sprites_.end()) {
        found->second.last_use = ++uses_;
        stand_ins_ += found->second.rough ? 1 : 0;
        return found->second.sprite;
    }
    for (int step = static_cast<int>(kZoomSteps.size()) - 1; step >= 0; --step) {
        if (const auto other = sprites_.find(key_of(pose, step)); other != sprites_.end()) {
            Sprite rough =
                stretched(*other->second.sprite, kZoomSteps[zoom_step] / kZoomSteps[step]);
            Kept& kept = sprites_[key_of(pose, zoom_step)];
            keep(kept, std::move(rough), true);
            ++stand_ins_;
            return kept.sprite;
        }
    }
    return sprite(pose, zoom_step);
}

void Art::begin_frame() {
    unpacked_bytes_ = 0;
    stand_ins_ = 0;
}

void Art::forget_oldest() {
    std::vector<std::uint64_t> ages;
    ages.reserve(sprites_.size());
    for (const auto& [key, kept] : sprites_) {
        ages.push_back(kept.last_use);
    }
    const auto quarter = ages.begin() + std::ssize(ages) / 4;
    std::ranges::nth_element(ages, quarter);
    std::erase_if(sprites_, [&](const auto& entry) {
        const bool old = entry.second.last_use <= *quarter;
        sprite_bytes_ -= old ? entry.second.sprite->bytes() : 0;
        return old;
    });
}

const Texture* Art::icon(std::string_view model, std::string_view clip_name, Pixel colour,
                         int size_px) {
    const sprites::Clip* found = clip(model, clip_name);
    if (found == nullptr || size_px < 1) {
        return nullptr;
    }
    const Key key{found, static_cast<unsigned>(size_px), colour, kNaturalZoomStep};
    if (!icons_.contains(key)) {
        icons_.emplace(key, Texture{icon_image(found->frame(0, 0), colour, size_px)});
    }
    return &icons_.at(key);
}

} // namespace cohort::game
