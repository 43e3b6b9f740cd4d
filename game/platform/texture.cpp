#include "game/platform/texture.hpp"

#include <utility>

#include "game/platform/frame_state.hpp"

namespace cohort::game {

Texture::Texture(Image image, Alpha alpha)
    : content_{std::make_shared<Content>(Content{std::move(image), alpha})} {}

Image& Texture::edit() {
    ++content_->edition;
    return content_->image;
}

void* Texture::id() const {
    frame_state().textures.push_back(content_);
    return content_.get();
}

} // namespace cohort::game
