#pragma once

#include "engine/serial/fields.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

// A value laid out as named columns of integers, for files that must outlive the field lists.
//
//     tick            one row
//     units#          the length of the list
//     units[].hp      a row for each unit; zero where its `fields` left it out
//     units[].queued# a row for each unit, and `units[].queued[].type` one for each such order
//     rally?          whether the optional has a value
//
// Text is a list of bytes. Reading ignores a column that no field asks for, and leaves a field
// that has no column at its default.

namespace cohort::engine::serial {

using Column = std::vector<std::int64_t>;
using Table = std::map<std::string, Column, std::less<>>;

/// A field's place among the names. Finding it is quick when fields come in their usual order.
class Branch {
public:
    explicit Branch(std::string path) : path_{std::move(path)} {}

    [[nodiscard]] const std::string& path() const { return path_; }
    /// `name` is a field's, or one of "#", "?" and "[]".
    [[nodiscard]] Branch& operator[](const char* name) {
        if (*name == '\0') {
            return *this;
        }
        next_ = next_ + 1 < twigs_.size() ? next_ + 1 : 0;
        return next_ < twigs_.size() && twigs_[next_].first == name ? *twigs_[next_].second
                                                                    : find(name);
    }

    std::size_t rows = 0; ///< Of a list's items so far.
    Column* written = nullptr;
    const Column* read = nullptr;

private:
    Branch& find(const char* name);

    std::string path_;
    std::vector<std::pair<const char*, std::unique_ptr<Branch>>> twigs_;
    std::size_t next_ = 0;
};

/// Adds a value's columns to a table.
class TableWriter {
public:
    explicit TableWriter(Table& table) : table_{table} {}

    template <class T>
    void operator()(const char* name, const T& value) {
        Branch* const outer = std::exchange(at_, &(*at_)[name]);
        write(value);
        at_ = outer;
    }

private:
    template <class T>
    void write(const T& value) {
        if constexpr (std::same_as<T, char>) {
            put(static_cast<unsigned char>(value));
        } else if constexpr (Scalar<T>) {
            put(static_cast<std::int64_t>(integer_of(value)));
        } else if constexpr (Record<const T, TableWriter>) {
            T::fields(value, *this);
        } else if constexpr (Optional<T>) {
            (*this)("?", value.has_value());
            if (value) {
                write(*value);
            }
        } else {
            (*this)("#", static_cast<std::uint32_t>(value.size()));
            Branch* const list = std::exchange(at_, &(*at_)["[]"]);
            const std::size_t row = row_;
            for (const auto& item : value) {
                row_ = at_->rows++;
                write(item);
            }
            row_ = row;
            at_ = list;
        }
    }

    void put(std::int64_t number) {
        if (at_->written == nullptr) {
            at_->written = &table_[at_->path()];
        }
        if (at_->written->size() != row_) {
            at_->written->resize(row_);
        }
        at_->written->push_back(number);
    }

    Table& table_;
    Branch root_{""};
    Branch* at_ = &root_;
    std::size_t row_ = 0;
};

/// Fills values in from a table that may be hostile. Lists take memory in proportion to the table
/// at most. After the first fault nothing more is read.
class TableReader {
public:
    explicit TableReader(const Table& table);

    /// The column that could not be read, or empty if all is well.
    [[nodiscard]] const std::string& fault() const { return fault_; }

    template <class T>
    void operator()(const char* name, T& value) {
        if (fault_.empty()) {
            Branch* const outer = std::exchange(at_, &(*at_)[name]);
            read(value);
            at_ = outer;
        }
    }

private:
    template <class T>
    void read(T& value) {
        if constexpr (std::same_as<T, char>) {
            unsigned char byte = 0;
            read_scalar(byte);
            value = static_cast<char>(byte);
        } else if constexpr (Scalar<T>) {
            read_scalar(value);
        } else if constexpr (Record<T, TableReader>) {
            read_record(value);
        } else if constexpr (Optional<T>) {
            bool present = value.has_value();
            (*this)("?", present);
            value.reset();
            if (present) {
                read(value.emplace());
            }
        } else {
            read_list(value);
        }
    }

    template <Scalar T>
    void read_scalar(T& value) {
        const Column& cells = at_->read != nullptr ? *at_->read : look_up();
        if (row_ >= cells.size()) {
            return;
        }
        const auto number = static_cast<IntegerOf<T>>(cells[row_]);
        bool fits = static_cast<std::int64_t>(number) == cells[row_];
        if constexpr (std::same_as<T, bool>) {
            fits = fits && number <= 1;
        } else if constexpr (requires { T::Count; }) {
            fits = fits && number < integer_of(T::Count);
        }
        if (require(fits)) {
            value = static_cast<T>(number);
        }
    }

    template <class T>
    void read_record(T& record) {
        T::fields(record, *this);
        if constexpr (requires { record.well_formed(); }) {
            require(record.well_formed());
        }
        if constexpr (requires { record.after_load(); }) {
            if (fault_.empty()) {
                record.after_load();
            }
        }
    }

    template <class T>
    void read_list(T& list) {
        std::int64_t count = kUnstated;
        (*this)("#", count);
        constexpr auto kItemBytes = static_cast<std::int64_t>(sizeof(typename T::value_type));
        if (count == kUnstated || !require(count >= 0 && count <= room_ / kItemBytes &&
                                           std::cmp_less_equal(count, list.max_size()))) {
            return;
        }
        room_ -= count * kItemBytes;
        if constexpr (!Array<T>) {
            list.clear();
        }
        Branch* const outer = std::exchange(at_, &(*at_)["[]"]);
        const std::size_t row = row_;
        for (std::size_t index = 0; std::cmp_less(index, count) && fault_.empty(); ++index) {
            if constexpr (!Array<T>) {
                list.push_back({});
            }
            row_ = at_->rows++;
            read(list[index]);
        }
        row_ = row;
        at_ = outer;
    }

    bool require(bool condition) {
        if (!condition && fault_.empty()) {
            fault_ = at_->path().empty() ? "all" : at_->path();
        }
        return condition;
    }
    const Column& look_up();

    static constexpr std::int64_t kUnstated = -1;

    const Table& table_;
    const Column none_;
    Branch root_{""};
    Branch* at_ = &root_;
    std::size_t row_ = 0;
    std::int64_t room_ = 0; ///< Bytes that lists may still take.
    std::string fault_;
};

/// Names every column that a type can have, each with what its cells may hold.
class TableLister {
public:
    std::map<std::string, std::string> columns;

    template <class T>
    void operator()(const char* name, T& value) {
        Branch* const outer = std::exchange(at_, &(*at_)[name]);
        if constexpr (std::same_as<T, bool>) {
            columns[at_->path()] = "flag";
            value = true; // Other fields may depend on it.
        } else if constexpr (requires { T::Count; }) {
            columns[at_->path()] = "below " + std::to_string(integer_of(T::Count));
        } else if constexpr (Scalar<T>) {
            columns[at_->path()] = std::to_string(8 * sizeof(T)) + " bits";
        } else if constexpr (Record<T, TableLister>) {
            T::fields(value, *this);
        } else if constexpr (Optional<T>) {
            columns[(*at_)["?"].path()] = "flag";
            (*this)("", value.emplace());
        } else {
            columns[(*at_)["#"].path()] = Array<T> ? std::to_string(value.size()) : "length";
            typename T::value_type item{};
            (*this)("[]", item);
        }
        at_ = outer;
    }

private:
    Branch root_{""};
    Branch* at_ = &root_;
};

} // namespace cohort::engine::serial
