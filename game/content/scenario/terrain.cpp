#include "game/content/scenario/terrain.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "game/base/files/files.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

using engine::kMaxMapSide;
using engine::ScenarioTile;

/// Hands out the lines of a text that are not blank, without the spaces around them.
class RowReader {
public:
    /// `most_lines` is how many lines of its file the text spans, since "\n" also ends a row.
    RowReader(std::string_view text, Place first, std::size_t most_lines)
        : rest_{text}, place_{std::move(first)}, next_line_{place_.line},
          last_line_{place_.line + most_lines - 1} {}

    std::optional<std::string_view> next() {
        constexpr std::string_view kBlank = " \t\r";
        while (!rest_.empty()) {
            const std::string_view line = rest_.substr(0, rest_.find('\n'));
            rest_.remove_prefix(std::min(rest_.size(), line.size() + 1));
            place_.line = std::min(next_line_++, last_line_);
            if (const auto first = line.find_first_not_of(kBlank);
                first != std::string_view::npos) {
                return line.substr(first, line.find_last_not_of(kBlank) - first + 1);
            }
        }
        return std::nullopt;
    }

    /// Of the last row handed out.
    [[nodiscard]] const Place& place() const { return place_; }

private:
    std::string_view rest_;
    Place place_;
    std::size_t next_line_;
    std::size_t last_line_;
};

std::optional<ScenarioTile> tile_for(char symbol) {
    switch (symbol) {
    case '.':
    case 'G':
        return ScenarioTile::Grass;
    case ',':
    case 'S':
        return ScenarioTile::Dirt;
    case ':':
        return ScenarioTile::Sand;
    case 'W':
        return ScenarioTile::Water;
    case '@':
    case 'O':
        return ScenarioTile::Cliff;
    case 'T':
        return ScenarioTile::Forest;
    default:
        return std::nullopt;
    }
}

void add_row(std::string_view row, const Place& place, engine::Scenario& scenario) {
    if (row.size() > kMaxMapSide || scenario.height == kMaxMapSide) {
        refuse(place, tr("the terrain is larger than the limit of {0} by {0} tiles", kMaxMapSide));
    }
    for (std::size_t x = 0; x < row.size(); ++x) {
        const auto tile = tile_for(row[x]);
        if (!tile) {
            const bool printable = row[x] >= ' ' && row[x] <= '~';
            refuse(place, tr("unknown terrain '{}' at x = {}; use . , : @ T or W",
                             printable ? row[x] : '?', x));
        }
        scenario.terrain.push_back(*tile);
    }
    const auto width = static_cast<std::int32_t>(row.size());
    if (scenario.width != 0 && width != scenario.width) {
        refuse(place, tr("the terrain is ragged: this row has {} tiles, but the map is {} wide",
                         width, scenario.width));
    }
    scenario.width = width;
    ++scenario.height;
}

void read_rows(RowReader& rows, engine::Scenario& scenario) {
    while (const auto row = rows.next()) {
        add_row(*row, rows.place(), scenario);
    }
    if (scenario.height == 0) {
        refuse(rows.place(), tr("the terrain has no rows"));
    }
}

std::int32_t read_header_side(std::string_view line, std::string_view key, const Place& place) {
    std::string_view digits = line.substr(key.size());
    digits.remove_prefix(std::min(digits.size(), digits.find_first_not_of(" \t")));
    if (digits.ends_with(".0")) {
        digits.remove_suffix(2);
    }
    std::int32_t side = 0;
    const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), side);
    if (parsed.ptr != digits.data() + digits.size() || side < 1 || side > kMaxMapSide) {
        refuse(place, tr("'{}' must be a whole number from 1 to {}", key, kMaxMapSide));
    }
    return side;
}

/// The Moving AI format: "type octile", "height N", "width N", "map", and then the rows.
void read_grid_file(RowReader rows, engine::Scenario& scenario) {
    std::int32_t height = 0;
    for (auto line = rows.next(); line != "map" || height == 0 || scenario.width == 0;
         line = rows.next()) {
        if (line && line->starts_with("height")) {
            height = read_header_side(*line, "height", rows.place());
        } else if (line && line->starts_with("width")) {
            scenario.width = read_header_side(*line, "width", rows.place());
        } else if (!line || !line->starts_with("type")) {
            refuse(rows.place(),
                   tr("a terrain file starts with the lines 'type', 'height', 'width' and 'map'"));
        }
    }
    read_rows(rows, scenario);
    if (scenario.height != height) {
        refuse(rows.place(),
               tr("the terrain has {} rows, but its 'height' is {}", scenario.height, height));
    }
}

void load_grid_file(const TomlValue& name, const std::filesystem::path& folder,
                    engine::Scenario& scenario) {
    const std::filesystem::path path = folder / to_path(read_text(name));
    const Result<std::string> file = read_text_file(path, kMaxDataFileBytes);
    if (!file) {
        refuse(name.place, file.error().message);
    }
    const std::string text = with_plain_lines(*file);
    const Place first{std::make_shared<const std::string>(to_utf8(path))};
    read_grid_file({text, first, text.size() + 1}, scenario);
}

} // namespace

std::span<const TomlValue, 2> read_pair(const TomlValue& value) {
    if (value.type != TomlValue::Type::List || value.items.size() != 2) {
        refuse(value.place, tr("'{}' must be two numbers, such as [12, 8]", value.key));
    }
    return std::span{value.items}.first<2>();
}

void read_terrain(const TomlTable& table, const std::filesystem::path& folder,
                  engine::Scenario& scenario) {
    const TomlValue* drawn = table.find("terrain");
    const TomlValue* size = table.find("size");
    const TomlValue* file = table.find("terrain_file");
    if (std::ranges::count(std::array{drawn, size, file}, nullptr) != 2) {
        const TomlValue* extra = file != nullptr ? file : size;
        refuse(extra != nullptr ? extra->place : table.place(),
               tr("a scenario needs exactly one of 'terrain', 'size' and 'terrain_file'"));
    }
    if (drawn != nullptr) {
        RowReader rows{read_text(*drawn), {drawn->place.file, drawn->text_line}, drawn->text_lines};
        read_rows(rows, scenario);
    } else if (size != nullptr) {
        const auto sides = read_pair(*size);
        scenario.width = read_whole(sides[0], 1, kMaxMapSide);
        scenario.height = read_whole(sides[1], 1, kMaxMapSide);
        scenario.terrain.resize(static_cast<std::size_t>(scenario.width) * scenario.height);
    } else {
        load_grid_file(*file, folder, scenario);
    }
}

} // namespace cohort::game
