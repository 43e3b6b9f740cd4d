#include "game/records/catalogue.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <random>

#include "game/base/files/files.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/system/system.hpp"
#include "game/base/text/calendar.hpp"
#include "game/base/text/text.hpp"
#include "game/records/match_file.hpp"
#include "game/records/match_lock.hpp"

namespace cohort::game {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kExtension = ".cohort";
constexpr std::string_view kAutomaticStart = "auto-";
/// By `Pool`.
constexpr std::array<std::string_view, 3> kAutomaticEndings{"", "-bot", "-headless"};
constexpr std::string_view kAutomaticFolder = "matches";
constexpr std::string_view kSaveFolder = "saves";
constexpr std::string_view kQuickSaveName = "Quick save";
/// The start of the year 2200: any system's clock can hold it.
constexpr std::int64_t kLatestDate = 7'258'118'400;

struct FoundFile {
    fs::path path;
    fs::file_time_type written;
    std::uintmax_t bytes = 0;
};

bool is_automatic(const fs::path& path) {
    return path.parent_path().filename() == to_path(kAutomaticFolder) &&
           to_utf8(path.stem()).starts_with(kAutomaticStart);
}

Pool pool_of(const fs::path& automatic) {
    for (const Pool pool : {Pool::Bot, Pool::Headless}) {
        if (to_utf8(automatic.stem())
                .ends_with(kAutomaticEndings.at(static_cast<std::size_t>(pool)))) {
            return pool;
        }
    }
    return Pool::Person;
}

std::vector<FoundFile> newest_first(std::initializer_list<fs::path> folders) {
    std::vector<FoundFile> files;
    for (const fs::path& folder : folders) {
        std::error_code error;
        for (fs::directory_iterator at{folder, error}; !error && at != fs::directory_iterator{};
             at.increment(error)) {
            std::error_code gone;
            if (at->path().extension() == to_path(kExtension) && at->is_regular_file(gone)) {
                const FoundFile file{at->path(), at->last_write_time(gone), at->file_size(gone)};
                if (!gone) {
                    files.push_back(file);
                }
            }
        }
    }
    std::ranges::sort(files, std::greater{},
                      [](const FoundFile& file) { return std::tie(file.written, file.path); });
    return files;
}

/// Windows keeps these names for devices, whatever follows a dot.
bool names_a_device(std::string_view name) {
    std::string word{name.substr(0, name.find_first_of(". "))};
    std::ranges::transform(word, word.begin(), [](char letter) {
        return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    });
    return word == "CON" || word == "PRN" || word == "AUX" || word == "NUL" ||
           (word.size() == 4 && (word.starts_with("COM") || word.starts_with("LPT")) &&
            word.back() >= '0' && word.back() <= '9');
}

std::string unescaped(std::string_view stem) {
    std::string name;
    for (std::size_t at = 0; at < stem.size(); ++at) {
        std::uint8_t byte = 0;
        const char* digits = stem.data() + at + 1;
        const bool escape = stem[at] == '%' && at + 2 < stem.size() &&
                            std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        name += escape ? static_cast<char>(byte) : stem[at];
        at += escape ? 2 : 0;
    }
    return name;
}

void describe_match(const MatchFile& file, CatalogueEntry& entry) {
    using Kind = format::Annotation::Kind;
    const engine::MatchSetup& setup = file.plan.setup;
    const std::optional<engine::SeatSet> winners = file.winners();
    for (std::size_t index = 0; index < setup.seats.size(); ++index) {
        entry.players.push_back({setup.seats[index].name, setup.seats[index].colour,
                                 winners && winners->contains(engine::kPlayerSeats[index])});
    }
    if (setup.scenario) {
        entry.scenario = setup.scenario->name;
    } else {
        entry.map = static_cast<std::size_t>(setup.map);
    }
    const format::Segment& segment = file.segments.back();
    entry.length = file.length();
    entry.decided = winners.has_value();
    entry.networked = segment.networked;
    entry.playable = !winners && segment.seat != 0;
    entry.warning = file.warning;
    for (const format::Annotation& annotation : file.annotations) {
        if (annotation.kind == Kind::Clock) {
            entry.date = std::chrono::system_clock::time_point{
                std::chrono::seconds{std::clamp<std::int64_t>(annotation[0], 0, kLatestDate)}};
        }
        entry.playable &= annotation.kind != Kind::Fall || annotation.seat != segment.seat;
    }
}

} // namespace

fs::path automatic_folder(const fs::path& data) {
    return data / to_path(kAutomaticFolder);
}

fs::path new_automatic_file(const fs::path& folder, Pool pool) {
    return folder /
           to_path(fmt::format("{}{}-{:08x}{}{}", kAutomaticStart,
                               local_time_text(std::chrono::system_clock::now(), "%Y%m%d-%H%M%S"),
                               std::random_device{}(),
                               kAutomaticEndings.at(static_cast<std::size_t>(pool)), kExtension));
}

void prune_automatic_files(const fs::path& folder, Pool pool, const fs::path& spared) {
    std::size_t count = 0;
    std::uintmax_t bytes = 0;
    for (const FoundFile& file : newest_first({folder})) {
        if (!is_automatic(file.path) || pool_of(file.path) != pool) {
            continue;
        }
        ++count;
        bytes += file.bytes;
        std::error_code error;
        if (count > 1 && (count >= kMostAutomaticFiles || bytes > kMostAutomaticBytes) &&
            !fs::equivalent(file.path, spared, error) && !os::is_locked(file.path)) {
            fs::remove(file.path, error);
        }
    }
}

fs::path save_file(const fs::path& data, std::string_view name) {
    constexpr std::string_view kReserved = "%/\\:*?\"<>|\x7f";
    std::string stem;
    for (const char letter : name) {
        const bool first_is_odd = stem.empty() && (letter == '.' || names_a_device(name));
        if (first_is_odd || static_cast<unsigned char>(letter) < ' ' ||
            kReserved.find(letter) != std::string_view::npos) {
            stem += fmt::format("%{:02X}", static_cast<unsigned char>(letter));
        } else {
            stem += letter;
        }
    }
    stem += kExtension;
    return data / to_path(kSaveFolder) / to_path(stem);
}

fs::path quick_save_file(const fs::path& data) {
    return save_file(data, kQuickSaveName);
}

std::vector<std::string> find_save_names(const fs::path& data) {
    std::vector<std::string> names;
    for (const FoundFile& file : newest_first({data / to_path(kSaveFolder)})) {
        names.push_back(unescaped(to_utf8(file.path.stem())));
    }
    return names;
}

Result<fs::path> keep_as_save(const fs::path& file, const fs::path& data, std::string_view name) {
    fs::path kept = save_file(data, name);
    std::error_code error;
    for (int number = 2; fs::exists(kept, error); ++number) {
        kept = save_file(data, fmt::format("{} ({})", name, number));
    }
    return read_file(file, format::kMaxFileBytes)
        .and_then([&](const std::string& bytes) { return store_file(kept, bytes); })
        .map([&] { return kept; });
}

std::vector<fs::path> find_match_files(const fs::path& data) {
    std::vector<fs::path> paths;
    for (FoundFile& file : newest_first({automatic_folder(data), data / to_path(kSaveFolder)})) {
        paths.push_back(std::move(file.path));
    }
    return paths;
}

CatalogueEntry list_match_file(const fs::path& path, const fs::path& data) {
    CatalogueEntry entry{.path = path, .date = std::chrono::system_clock::now()};
    if (is_automatic(path)) {
        entry.pool = pool_of(path);
        entry.running = os::is_locked(path);
    } else {
        entry.name = unescaped(to_utf8(path.stem()));
        entry.name = entry.name == kQuickSaveName ? tr("Quick save") : entry.name;
    }
    std::error_code error;
    if (const auto written = fs::last_write_time(path, error); !error) {
        entry.date += std::chrono::duration_cast<std::chrono::seconds>(
            written - fs::file_time_type::clock::now());
    }
    const auto file = open_match_file(path, {.salvage = true});
    if (!file) {
        entry.fault = file.error().message;
    } else if (const Result<> free = check_not_in_play(**file, data); !free) {
        entry.in_play = true;
        entry.fault = free.error().message;
    } else {
        describe_match(**file, entry);
    }
    return entry;
}

std::optional<CatalogueEntry> find_unfinished(const fs::path& data) {
    for (const FoundFile& file : newest_first({automatic_folder(data)})) {
        if (is_automatic(file.path) && pool_of(file.path) != Pool::Person) {
            continue;
        }
        CatalogueEntry entry = list_match_file(file.path, data);
        if (!entry.running && entry.fault.empty()) {
            return entry.playable ? std::optional{std::move(entry)} : std::nullopt;
        }
    }
    return std::nullopt;
}

} // namespace cohort::game
