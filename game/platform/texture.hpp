#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "game/platform/image.hpp"

namespace cohort::game {

/// An image that ImGui can draw. Copies share the image.
class Texture {
public:
    enum class Alpha {
        Blended, ///< Straight, not premultiplied.
        Ignored, ///< The image is opaque, which is faster to draw.
    };

    /// What an ImGui texture id points to.
    struct Content {
        Image image;
        Alpha alpha = Alpha::Blended;
        std::uint64_t edition = 0;
    };

    /// The textures of the frame being drawn.
    using InUse = std::vector<std::shared_ptr<const Content>>;

    explicit Texture(Image image = {}, Alpha alpha = Alpha::Blended);

    [[nodiscard]] const Image& image() const { return content_->image; }
    [[nodiscard]] Image& edit();

    /// The `ImTextureID` for this frame: ask again in each. It stays good to the end of the frame,
    /// even if the texture is destroyed first.
    [[nodiscard]] void* id() const;

private:
    std::shared_ptr<Content> content_;
};

} // namespace cohort::game
