#pragma once

#include "engine/save/snapshot.hpp"
#include "engine/serial/writer.hpp"
#include "engine/state/world.hpp"

#include <array>
#include <limits>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace cohort::engine {

/// Finds where each number lies in a snapshot, by field.
class SnapshotMap {
public:
    using Bytes = std::vector<std::uint8_t>;

    struct Place {
        std::size_t begin;
        std::size_t end;
        bool one_byte;
        bool is_signed;
        std::array<Bytes, 4> extremes;
    };

    explicit SnapshotMap(const World& world)
        : end_{save_world(world).size() - serial::to_bytes(world).size()} {
        (*this)("", world);
    }

    template <class T>
    void operator()(const char* name, const T& value) {
        const std::size_t outer = path_.size();
        path_.append("/").append(name);
        serial::take_apart(*this, value);
        path_.resize(outer);
    }

    template <class T>
    void integer(T value) {
        using Limits = std::numeric_limits<T>;
        const std::size_t begin = std::exchange(end_, end_ + serial::to_bytes(value).size());
        places[path_].push_back(
            {begin,
             end_,
             sizeof(T) == 1,
             Limits::is_signed,
             {serial::to_bytes(Limits::min()), serial::to_bytes(Limits::max()),
              serial::to_bytes<T>(Limits::max() / 3), serial::to_bytes<T>(value ^ 1)}});
    }

    std::map<std::string, std::vector<Place>> places;

private:
    std::size_t end_;
    std::string path_;
};

} // namespace cohort::engine
