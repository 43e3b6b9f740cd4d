#include "assets/sounds/studio.hpp"

#include <algorithm>
#include <cmath>

#include "assets/baker/sheets/cache.hpp"
#include "assets/sounds/recipes.hpp"

namespace cohort::sounds {
namespace {

std::vector<Wave*> channels_of(Recording& take) {
    return take.right.samples.empty() ? std::vector{&take.left}
                                      : std::vector{&take.left, &take.right};
}

/// The gain that brings a take to its level, or as near as leaves its peak below full scale.
double gain_for(const std::vector<Wave*>& channels, double level_db) {
    constexpr double kHighestPeak = 0.85;
    const std::size_t window = samples_in(0.1);
    double loudest = 0;
    double peak = 0;
    for (const Wave* channel : channels) {
        double energy = 0;
        for (std::size_t i = 0; i < channel->samples.size(); ++i) {
            const double sample = channel->samples[i];
            const double gone = i >= window ? channel->samples[i - window] : 0;
            energy += sample * sample - gone * gone;
            loudest = std::max(loudest, energy);
            peak = std::max(peak, std::abs(sample));
        }
    }
    return std::min(std::pow(10, level_db / 20) / std::sqrt(loudest / static_cast<double>(window)),
                    kHighestPeak / peak);
}

/// Cuts off the tail that nobody would hear, which would hold on to a voice.
void trim(const std::vector<Wave*>& channels, double gain) {
    constexpr double kAudible = 0.001;
    std::size_t length = 0;
    for (const Wave* channel : channels) {
        const auto last =
            std::find_if(channel->samples.rbegin(), channel->samples.rend(),
                         [&](float sample) { return std::abs(sample) * gain > kAudible; });
        length = std::max(length, static_cast<std::size_t>(channel->samples.rend() - last));
    }
    for (Wave* channel : channels) {
        channel->samples.resize(length);
        channel->faded(0.0003, 0.01);
    }
}

std::string wav_of(const std::vector<Wave*>& channels, double gain) {
    std::string file;
    const auto put = [&](std::size_t value, int bytes) {
        for (int byte = 0; byte < bytes; ++byte) {
            file += static_cast<char>(value >> 8 * byte & 0xFF);
        }
    };
    const std::size_t frames = channels.front()->samples.size();
    const std::size_t frame_bytes = 2 * channels.size();
    file += "RIFF";
    put(36 + frames * frame_bytes, 4);
    file += "WAVEfmt ";
    put(16, 4); // The size of this chunk,
    put(1, 2);  // whose samples are plain integers
    put(channels.size(), 2);
    put(kSampleRate, 4);
    put(kSampleRate * frame_bytes, 4);
    put(frame_bytes, 2);
    put(16, 2); // of this many bits.
    file += "data";
    put(frames * frame_bytes, 4);
    for (std::size_t frame = 0; frame < frames; ++frame) {
        for (const Wave* channel : channels) {
            put(static_cast<std::uint16_t>(std::lround(channel->samples[frame] * gain * 32767)), 2);
        }
    }
    return file;
}

std::string record(const Recipe& recipe, int take) {
    Chance chance{static_cast<std::uint32_t>(100 * static_cast<int>(recipe.sound) + take)};
    Recording recording = recipe.make(chance);
    const std::vector<Wave*> channels = channels_of(recording);
    const double gain = gain_for(channels, recipe.level_db);
    if (kind_of(recipe.sound).bus != Bus::Ambience) {
        trim(channels, gain);
    }
    return wav_of(channels, gain);
}

} // namespace

tl::expected<int, std::string> bake_sounds(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    int files = 0;
    for (const Recipes& family : {order_recipes(), work_recipes(), combat_recipes(),
                                  alert_recipes(), ambience_recipes(), music_recipes()}) {
        for (const Recipe& recipe : family) {
            for (int take = 0; take < kind_of(recipe.sound).takes; ++take, ++files) {
                const std::filesystem::path file = folder / file_name(recipe.sound, take);
                if (!baker::replace_file(file, record(recipe, take))) {
                    return tl::unexpected{"Cannot write " + file.string()};
                }
            }
        }
    }
    return files;
}

} // namespace cohort::sounds
