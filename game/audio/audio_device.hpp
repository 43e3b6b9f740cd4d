#pragma once

#include <memory>
#include <string>

#include "game/audio/cue.hpp"

namespace cohort::game {

struct Volumes;

/// The audio device, with the ambience and the music. One may be open at a time. Without a device
/// or without the baked sounds it is silent, which is no error.
class AudioDevice {
public:
    explicit AudioDevice(const Volumes& volumes);
    AudioDevice(const AudioDevice&) = delete;
    AudioDevice& operator=(const AudioDevice&) = delete;
    ~AudioDevice();

    /// Call once a frame.
    void update(const Volumes& volumes);

    /// Why something cannot be heard, for the log. Empty if all is well.
    [[nodiscard]] const std::string& trouble() const;

    class Mixer;

private:
    std::unique_ptr<Mixer> mixer_;
    std::string trouble_;
};

// These do nothing while no speakers are open.
void play_sound(const Cue& cue);
/// A match calls this in each frame. Frames without it get the menu's music and air.
void surround_with(const Surroundings& surroundings);

} // namespace cohort::game
