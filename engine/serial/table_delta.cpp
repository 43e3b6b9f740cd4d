#include "engine/serial/table_delta.hpp"

#include "engine/serial/reader.hpp"
#include "engine/serial/writer.hpp"

#include <bit>

namespace cohort::engine::serial {
namespace {

constexpr std::size_t kMostColumns = 1 << 14;
constexpr std::size_t kLongestColumnName = 256;

/// What each cell of a column is written as the difference from.
struct Guess {
    enum class From : std::uint8_t {
        Same, ///< No cells follow: the column is the base's.
        Zero,
        Base,    ///< The same row of the base.
        Earlier, ///< The cell `lag` rows before.
        Count,
    };

    From from = From::Zero;
    std::uint32_t lag = 0;

    [[nodiscard]] std::uint64_t at(std::size_t row, const Column& cells, const Column& base) const {
        if (from == From::Base && row < base.size()) {
            return static_cast<std::uint64_t>(base[row]);
        }
        return from == From::Earlier && row >= lag ? static_cast<std::uint64_t>(cells[row - lag])
                                                   : 0;
    }
    [[nodiscard]] std::int64_t miss(std::size_t row, const Column& cells,
                                    const Column& base) const {
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(cells[row]) -
                                         at(row, cells, base));
    }

    static void fields(auto& self, auto& field) {
        field("from", self.from);
        if (self.from == From::Earlier) {
            field("lag", self.lag);
        }
    }
    [[nodiscard]] bool well_formed() const { return from != From::Earlier || lag > 0; }
};

/// Roughly the bits that a column compresses to. A repeat of the difference before costs little.
std::uint64_t cost_of(Guess guess, const Column& cells, const Column& base) {
    constexpr int kBitsForAChange = 4;
    std::uint64_t bits = 0;
    std::int64_t before = 0;
    for (std::size_t row = 0; row < cells.size(); ++row) {
        const std::int64_t miss = guess.miss(row, cells, base);
        if (miss != before) {
            bits += kBitsForAChange +
                    std::bit_width(static_cast<std::uint64_t>(miss < 0 ? ~miss : miss));
        }
        before = miss;
    }
    return bits;
}

/// In a list of lists of numbers, the length of the first: a row then lies under its like.
std::uint32_t row_length(const Table& table, const std::string& name) {
    const auto lengths =
        name.ends_with("[]") ? table.find(name.substr(0, name.size() - 2) + '#') : table.end();
    return lengths != table.end() && lengths->second.size() > 1
               ? static_cast<std::uint32_t>(lengths->second.front())
               : 0;
}

Guess best_guess(const Column& cells, const Column& base, std::uint32_t lag) {
    using enum Guess::From;
    if (cells == base) {
        return {Same};
    }
    Guess best{Zero};
    std::uint64_t least = cost_of(best, cells, base);
    for (const Guess guess : {Guess{Base}, Guess{Earlier, 1}, Guess{Earlier, lag}}) {
        const bool possible = guess.from == Base ? !base.empty() : guess.lag > 0;
        if (const auto cost = possible ? cost_of(guess, cells, base) : least; cost < least) {
            least = cost;
            best = guess;
        }
    }
    return best;
}

/// `cells` holds the base's column, and is changed in place.
bool read_column(Reader& reader, Column& cells, std::size_t room) {
    Guess guess;
    reader("", guess);
    if (guess.from == Guess::From::Same) {
        return reader.ok() && cells.size() <= room;
    }
    std::uint32_t rows = 0;
    reader("", rows);
    if (!reader.ok() || rows > reader.rest().size() || rows > room) {
        return false;
    }
    cells.resize(rows);
    for (std::size_t row = 0; row < rows; ++row) {
        std::int64_t miss = 0;
        reader("", miss);
        cells[row] = static_cast<std::int64_t>(guess.at(row, cells, cells) +
                                               static_cast<std::uint64_t>(miss));
    }
    return reader.ok();
}

} // namespace

std::size_t count_cells(const Table& table) {
    std::size_t cells = 0;
    for (const auto& [name, column] : table) {
        cells += column.size();
    }
    return cells;
}

std::vector<std::uint8_t> write_delta(const Table& table, const Table& base) {
    std::vector<std::uint8_t> bytes;
    Writer writer{bytes};
    writer.integer(static_cast<std::uint32_t>(table.size()));
    const Column none;
    auto unused = base.begin();
    for (const auto& [name, cells] : table) {
        const auto old = base.find(name);
        if (old == base.end()) {
            writer.integer(std::uint32_t{0});
            writer("", name);
        } else {
            writer.integer(static_cast<std::uint32_t>(std::distance(unused, old) + 1));
            unused = std::next(old);
        }
        const Column& before = old == base.end() ? none : old->second;
        const Guess guess = best_guess(cells, before, row_length(table, name));
        writer("", guess);
        if (guess.from != Guess::From::Same) {
            writer.integer(static_cast<std::uint32_t>(cells.size()));
            for (std::size_t row = 0; row < cells.size(); ++row) {
                writer.integer(guess.miss(row, cells, before));
            }
        }
    }
    return bytes;
}

bool apply_delta(std::span<const std::uint8_t> bytes, Table& table) {
    Table base = std::exchange(table, {});
    Reader reader{bytes};
    std::uint32_t columns = 0;
    reader("", columns);
    if (columns > kMostColumns) {
        return false;
    }
    auto unused = base.begin();
    for (std::size_t room = kMaxTableCells; columns > 0; --columns) {
        std::uint32_t step = 0;
        std::string name;
        Column cells;
        reader("", step);
        if (step == 0) {
            reader("", name);
        }
        for (; step > 0; --step, ++unused) {
            if (unused == base.end()) {
                return false;
            }
            name = unused->first;
            cells = std::move(unused->second);
        }
        if (name.size() > kLongestColumnName || !read_column(reader, cells, room)) {
            return false;
        }
        room -= cells.size();
        if (!table.emplace(std::move(name), std::move(cells)).second) {
            return false;
        }
    }
    return reader.ok() && reader.rest().empty();
}

} // namespace cohort::engine::serial
