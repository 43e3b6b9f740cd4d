#include "engine/serial/table.hpp"

#include "engine/serial/table_delta.hpp"

#include <string_view>

namespace cohort::engine::serial {
namespace {

/// An item with one cell to its name, such as a vacant slot, may still be this large.
constexpr std::int64_t kListBytesPerCell = 256;
constexpr std::int64_t kLeastListBytes = 1 << 16;
constexpr std::int64_t kMostListBytes = 1 << 28;

} // namespace

Branch& Branch::find(const char* name) {
    const std::string_view wanted{name};
    for (next_ = 0; next_ < twigs_.size(); ++next_) {
        if (twigs_[next_].first == wanted) {
            return *twigs_[next_].second;
        }
    }
    const bool sign = wanted == "#" || wanted == "?" || wanted == "[]";
    const std::string path = path_ + (sign || path_.empty() ? "" : ".") + name;
    return *twigs_.emplace_back(name, std::make_unique<Branch>(path)).second;
}

TableReader::TableReader(const Table& table)
    : table_{table},
      room_{std::clamp(static_cast<std::int64_t>(count_cells(table)) * kListBytesPerCell,
                       kLeastListBytes, kMostListBytes)} {}

const Column& TableReader::look_up() {
    const auto found = table_.find(at_->path());
    at_->read = found != table_.end() ? &found->second : &none_;
    return *at_->read;
}

} // namespace cohort::engine::serial
