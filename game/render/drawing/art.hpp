#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include "game/base/jobs/job_runner.hpp"
#include "game/platform/texture.hpp"
#include "game/render/drawing/sprite.hpp"

namespace cohort::sprites {
struct Clip;
struct Sheet;
} // namespace cohort::sprites

namespace cohort::game {

/// One frame of a clip, in a colour. The facing and the frame wrap around.
struct Pose {
    const sprites::Clip* clip = nullptr;
    unsigned facing = 0;
    unsigned frame = 0;
    Pixel colour = 0;
    bool dim = false; ///< As it looks in the fog.
};

/// The baked pictures, read when first needed and kept ready to draw. One serves the whole program.
class Art {
public:
    /// Reads from `baked_folder()`.
    Art();
    explicit Art(std::filesystem::path folder);
    Art(const Art&) = delete;
    Art& operator=(const Art&) = delete;
    ~Art();

    /// Fails if the baked sprites are not there, in which case a match would be bare ground.
    [[nodiscard]] Result<> check() const;

    /// Null if there is no such model.
    [[nodiscard]] const sprites::Sheet* sheet(std::string_view model);
    /// Null if there is no such model or clip.
    [[nodiscard]] const sprites::Clip* clip(std::string_view model, std::string_view name);

    /// Null for a pose without a clip.
    [[nodiscard]] std::shared_ptr<const Sprite> sprite(const Pose& pose, int zoom_step);
    /// The same; but once a frame has unpacked its share, a sprite that is ready at another zoom is
    /// stretched to stand in, until a later frame has time.
    [[nodiscard]] std::shared_ptr<const Sprite> sprite_or_stand_in(const Pose& pose, int zoom_step);
    /// Gives `sprite_or_stand_in` a new share.
    void begin_frame();
    /// How often a stretched sprite has been handed out since then.
    [[nodiscard]] int stand_ins() const { return stand_ins_; }

    /// A square icon of exactly this size, for `ImGui::Image(icon->id(), ...)`, or null if there is
    /// none. A kind's portrait is the clip "icon" of its model.
    [[nodiscard]] const Texture* icon(std::string_view model, std::string_view clip_name,
                                      Pixel colour, int size_px);

private:
    struct Key {
        const sprites::Clip* clip;
        unsigned index;
        Pixel colour;
        int zoom_step;
        bool dim = false;
        friend bool operator==(const Key&, const Key&) = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const;
    };
    struct Kept {
        std::shared_ptr<const Sprite> sprite;
        std::uint64_t last_use = 0;
        bool rough = false;
    };

    [[nodiscard]] static Key key_of(const Pose& pose, int zoom_step);
    void keep(Kept& kept, Sprite sprite, bool rough);
    void forget_oldest();

    std::filesystem::path folder_;
    std::map<std::string, std::unique_ptr<sprites::Sheet>, std::less<>> sheets_;
    std::unordered_map<Key, Kept, KeyHash> sprites_;
    std::unordered_map<Key, Texture, KeyHash> icons_;
    std::size_t sprite_bytes_ = 0;
    std::size_t unpacked_bytes_ = 0; ///< In this frame.
    int stand_ins_ = 0;
    std::uint64_t uses_ = 0;
    RunningJob noise_maker_; ///< Has the ground's tables ready by the first frame.
};

} // namespace cohort::game
