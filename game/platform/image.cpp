#include "game/platform/image.hpp"

#include <string>

#include <stb_image_write.h>

#include "game/base/files/files.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/text/text.hpp"

namespace cohort::game {

Result<> save_png(const Image& image, const std::filesystem::path& path) {
    constexpr int kChannels = 3;
    std::vector<std::uint8_t> bytes;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            for (const int shift : {16, 8, 0}) {
                bytes.push_back(static_cast<std::uint8_t>(image.at(x, y) >> shift));
            }
        }
    }
    std::string png;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
    };
    if (image.empty() || stbi_write_png_to_func(append, &png, image.width(), image.height(),
                                                kChannels, bytes.data(), 0) == 0) {
        return fail(tr("There is no picture to write to {}.", to_utf8(path)));
    }
    return write_file(path, png);
}

} // namespace cohort::game
