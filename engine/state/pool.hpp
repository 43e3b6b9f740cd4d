#pragma once

#include "engine/core/assert.hpp"
#include "engine/core/handle.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace cohort::engine {

/// Entities in a dense array. Each keeps its slot for life, and a new one takes the lowest vacant
/// slot. Loops visit the living, in slot order. `add` may move them all, `remove` moves none.
template <class Entity>
class Pool {
public:
    using Id = Handle<Entity>;
    static constexpr std::size_t kMaxSlots = 32'768;

    template <class Item>
    class Iterator {
    public:
        Iterator(Item* at, Item* end) : at_{at}, end_{end} { skip_vacant(); }
        Item& operator*() const { return *at_; }
        Iterator& operator++() {
            ++at_;
            skip_vacant();
            return *this;
        }
        bool operator==(const Iterator& other) const { return at_ == other.at_; }

    private:
        void skip_vacant() {
            while (at_ != end_ && !at_->alive) {
                ++at_;
            }
        }
        Item* at_;
        Item* end_;
    };

    /// How many are alive.
    [[nodiscard]] std::size_t size() const { return living_; }
    [[nodiscard]] bool full() const { return living_ == kMaxSlots; }
    /// One more than the highest slot ever used.
    [[nodiscard]] std::size_t slot_count() const { return slots_.size(); }

    [[nodiscard]] bool contains(Id id) const {
        return id.slot < slots_.size() && slots_[id.slot].id == id && slots_[id.slot].alive;
    }
    /// Null if it is dead or never was.
    [[nodiscard]] Entity* find(Id id) { return contains(id) ? &slots_[id.slot] : nullptr; }
    [[nodiscard]] const Entity* find(Id id) const {
        return contains(id) ? &slots_[id.slot] : nullptr;
    }

    /// Unchecked: the slot's occupant, which may be dead.
    Entity& operator[](Id id) { return slots_[id.slot]; }
    const Entity& operator[](Id id) const { return slots_[id.slot]; }
    [[nodiscard]] Entity& at_slot(std::size_t slot) { return slots_[slot]; }
    [[nodiscard]] const Entity& at_slot(std::size_t slot) const { return slots_[slot]; }

    Entity& add() {
        COHORT_ASSERT(!full());
        while (lowest_vacant_ < slots_.size() && slots_[lowest_vacant_].alive) {
            ++lowest_vacant_;
        }
        if (lowest_vacant_ == slots_.size()) {
            slots_.emplace_back();
        }
        Entity& entity = slots_[lowest_vacant_];
        entity.id = {static_cast<std::uint16_t>(lowest_vacant_),
                     static_cast<std::uint16_t>(entity.id.generation % UINT16_MAX + 1)};
        entity.alive = true;
        ++living_;
        return entity;
    }

    void remove(Id id) {
        COHORT_ASSERT(contains(id));
        slots_[id.slot] = {};
        slots_[id.slot].id = id;
        lowest_vacant_ = std::min<std::size_t>(lowest_vacant_, id.slot);
        --living_;
    }

    auto begin() { return Iterator<Entity>{slots_.data(), slots_.data() + slots_.size()}; }
    auto end() {
        return Iterator<Entity>{slots_.data() + slots_.size(), slots_.data() + slots_.size()};
    }
    [[nodiscard]] auto begin() const {
        return Iterator<const Entity>{slots_.data(), slots_.data() + slots_.size()};
    }
    [[nodiscard]] auto end() const {
        return Iterator<const Entity>{slots_.data() + slots_.size(), slots_.data() + slots_.size()};
    }

    static void fields(auto& self, auto& field) { field("", self.slots_); }
    [[nodiscard]] bool well_formed() const {
        std::size_t slot = 0;
        return slots_.size() <= kMaxSlots &&
               std::all_of(slots_.begin(), slots_.end(), [&](const Entity& entity) {
                   return entity.id && entity.id.slot == slot++;
               });
    }
    void after_load() {
        lowest_vacant_ = 0;
        living_ = std::count_if(slots_.begin(), slots_.end(),
                                [](const Entity& entity) { return entity.alive; });
    }

private:
    std::vector<Entity> slots_;
    std::size_t living_ = 0;
    std::size_t lowest_vacant_ = 0; ///< No slot below it is vacant.
};

} // namespace cohort::engine
