// A snapshot is either refused, or can be viewed and played on. The input is tried as it is, and
// then as a byte for `play_on` and changes to the numbers of a real snapshot.

#include "engine/save/snapshot.hpp"
#include "tests/engine/support/snapshot_map.hpp"
#include "tests/fuzz/busy_world.hpp"

#include <map>

namespace cohort::engine {
namespace {

constexpr std::size_t kChangeBytes = 6;

using Place = SnapshotMap::Place;

/// A real snapshot, whose numbers can be replaced so that those after them stay in step. A change
/// chooses a field first, or nearly all would fall on the cells of the map.
class SoundSnapshot {
public:
    explicit SoundSnapshot(const World& world) : bytes_{save_world(world)} {
        SnapshotMap map{world};
        for (auto& [path, places] : map.places) {
            fields_.push_back(std::move(places));
        }
    }

    [[nodiscard]] std::vector<std::uint8_t> changed(std::span<const std::uint8_t> input) const {
        // The last first, so that no change moves the place of another.
        std::map<std::size_t, std::pair<const Place*, std::int64_t>, std::greater<>> numbers;
        for (const auto change : changes_in(input, kChangeBytes)) {
            const auto& places = fields_[(change[0] << 8 | change[1]) % fields_.size()];
            const Place& place = places[(change[2] << 8 | change[3]) % places.size()];
            numbers[place.begin] = {&place, telling_number(change[4], change[5])};
        }
        std::vector<std::uint8_t> bytes = bytes_;
        for (const auto& [at, replacement] : numbers) {
            const auto& [place, number] = replacement;
            const std::vector<std::uint8_t> fresh =
                place->one_byte    ? serial::to_bytes(static_cast<std::uint8_t>(number))
                : place->is_signed ? serial::to_bytes(number)
                                   : serial::to_bytes(static_cast<std::uint64_t>(number));
            const auto first = bytes.begin() + static_cast<std::ptrdiff_t>(at);
            bytes.insert(bytes.erase(first, first + static_cast<std::ptrdiff_t>(place->end - at)),
                         fresh.begin(), fresh.end());
        }
        return bytes;
    }

private:
    std::vector<std::uint8_t> bytes_;
    std::vector<std::vector<Place>> fields_;
};

} // namespace
} // namespace cohort::engine

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace cohort::engine;
    static const World busy = busy_world();
    static const SoundSnapshot sound{busy};

    const std::span input{data, size};
    World world{.rules = busy.rules, .setup = busy.setup};
    if (!load_world(world, input) ||
        (size > kChangeBytes && !load_world(world, sound.changed(input.subspan(1))))) {
        play_on(world, input.front());
    }
    return 0;
}
