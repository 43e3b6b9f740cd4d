#include "game/match/desync_dump.hpp"

#include <algorithm>
#include <chrono>

#include "engine/save/snapshot.hpp"
#include "engine/serial/dump.hpp"
#include "engine/state/world.hpp"
#include "game/base/files/files.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kDumpsKept = 10;
constexpr std::string_view kDumpPrefix = "desync-";

void prune_dumps(const fs::path& folder) {
    std::vector<fs::path> dumps;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator{folder, error}) {
        if (to_utf8(entry.path().filename()).starts_with(kDumpPrefix)) {
            dumps.push_back(entry.path());
        }
    }
    // Their names begin with the time.
    std::ranges::sort(dumps, std::greater{});
    for (std::size_t index = kDumpsKept; index < dumps.size(); ++index) {
        fs::remove(dumps[index], error);
    }
}

} // namespace

DesyncDump examine_desync(const engine::World& repaired, const net::LoadSnapshot& repair) {
    DesyncDump dump{.tick = static_cast<engine::Tick>(repair.desync_tick)};
    dump.text = fmt::format("tick: {}\ncompared at tick: {}\n", dump.tick, repaired.tick);
    engine::World desynced = repaired;
    if (const auto fault = engine::load_world(desynced, *repair.desynced_world)) {
        dump.summary = tr("this world had become invalid ({})", *fault);
        dump.text += dump.summary + '\n';
        return dump;
    }

    const auto ours = engine::hash_subsystems(desynced);
    const auto theirs = engine::hash_subsystems(repaired);
    const auto odd = std::ranges::mismatch(ours, theirs).in1;
    const std::string world_text = engine::dump_world(desynced);
    const auto field = engine::serial::first_difference(world_text, engine::dump_world(repaired));
    if (odd == ours.end() || !field) {
        dump.summary = tr("the worlds had come to agree again by tick {}", repaired.tick);
        dump.text += dump.summary + '\n';
        return dump;
    }

    dump.summary = tr("subsystem {}, field {}", odd->name, field->field);
    dump.text += fmt::format("subsystem: {}\nfield: {}\nours: {}\ntheirs: {}\n\n", odd->name,
                             field->field, field->ours, field->theirs);
    for (std::size_t index = 0; index < ours.size(); ++index) {
        dump.text += fmt::format("{:<12}{:016x} {} {:016x}\n", ours[index].name, ours[index].hash,
                                 ours[index] == theirs[index] ? "==" : "!=", theirs[index].hash);
    }
    dump.text += '\n' + world_text;
    return dump;
}

Notice file_dump(const DesyncDump& dump, const fs::path& folder) {
    Notice notice{Notice::Tone::Warning, tr("Desync at tick {}: {}.", dump.tick, dump.summary)};
    if (folder.empty()) {
        return notice;
    }
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    const fs::path path =
        folder / to_path(fmt::format("{}{}-tick-{}.txt", kDumpPrefix,
                                     std::chrono::duration_cast<std::chrono::seconds>(now).count(),
                                     dump.tick));
    const Result<> stored = store_file(path, dump.text);
    prune_dumps(folder);
    notice.text += ' ' + (stored ? tr("The dump is in {}", to_utf8(path))
                                 : tr("There is no dump: {}", stored.error().message));
    return notice;
}

} // namespace cohort::game
