#include <algorithm>

#include "game/base/text/text.hpp"
#include "game/content/rules/readers.hpp"

namespace cohort::game {
namespace {

void drop_key(TomlValue& table, std::string_view key) {
    std::erase_if(table.items, [&](const TomlValue& item) { return item.key == key; });
}

/// What a variant starts from: all of `original` but its name, and with the same look.
TomlValue inheritance_from(const TomlValue& original, std::string_view section) {
    TomlValue copy = original;
    drop_key(copy, "name");
    drop_key(copy, "remove");
    const bool has_model = section == "units" || section == "buildings" || section == "deposits" ||
                           section == "projectiles";
    if (has_model && copy.find("model") == nullptr) {
        TomlValue& model = copy.items.emplace_back();
        model.type = TomlValue::Type::Text;
        model.key = "model";
        model.place = original.place;
        model.text = original.key;
    }
    return copy;
}

void resolve_like(TomlValue& section, TomlValue& entry, std::size_t depth) {
    const TomlValue* like = entry.find("like");
    if (like == nullptr) {
        return;
    }
    if (depth > section.items.size()) {
        refuse(like->place, tr("'like' leads in a circle back to '{}'", entry.key));
    }
    std::vector<std::string_view> ids;
    ids.reserve(section.items.size());
    for (const TomlValue& other : section.items) {
        ids.emplace_back(other.key);
    }
    TomlValue& original = section.items[read_choice(*like, tr("id"), ids)];
    resolve_like(section, original, depth + 1);
    drop_key(entry, "like");
    TomlValue variant = inheritance_from(original, section.key);
    lay_over(variant, std::move(entry));
    entry = std::move(variant);
}

} // namespace

void resolve_variants(TomlValue& section) {
    for (TomlValue& entry : section.items) {
        resolve_like(section, entry, 0);
    }
    std::erase_if(section.items, [](const TomlValue& entry) {
        const TomlValue* remove = entry.find("remove");
        return remove != nullptr && read_flag(*remove);
    });
    for (TomlValue& entry : section.items) {
        drop_key(entry, "remove");
    }
}

} // namespace cohort::game
