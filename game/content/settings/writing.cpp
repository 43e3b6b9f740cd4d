#include <cmath>
#include <sstream>

#include <toml++/toml.h>

#include "game/content/settings/fields.hpp"
#include "game/content/settings/format.hpp"
#include "game/content/toml/document.hpp"

namespace cohort::game {
namespace {

/// Makes the table for one section.
class SettingsWriter {
public:
    template <class Section>
    [[nodiscard]] static toml::table table_of(Section section) {
        SettingsWriter writer;
        settings_fields::list(writer, section);
        return std::move(writer.table_);
    }

    void text(std::string_view key, const std::string& value, std::size_t /*most_bytes*/) {
        table_.insert(key, value);
    }

    void texts(std::string_view key, const std::vector<std::string>& values, std::size_t /*most*/,
               std::size_t /*most_bytes*/) {
        toml::array list;
        for (const std::string& value : values) {
            list.push_back(value);
        }
        table_.insert(key, std::move(list));
    }

    void language(std::string_view key, const std::string& code) { table_.insert(key, code); }

    void flag(std::string_view key, bool value) { table_.insert(key, value); }

    void whole(std::string_view key, int value, int least, int most) {
        table_.insert(key, std::clamp(value, least, most));
    }

    void percent(std::string_view key, float value, int least, int most) {
        whole(key, static_cast<int>(std::lround(value * 100)), least, most);
    }

    void percent_or_auto(std::string_view key, float value, int least, int most) {
        value == 0 ? text(key, "auto", 0) : percent(key, value, least, most);
    }

    void choice(std::string_view key, auto value, const auto& ids) {
        table_.insert(key, ids.at(static_cast<std::size_t>(value)));
    }

    template <class Section>
    void table(std::string_view key, const Section& section) {
        table_.insert(key, table_of(section));
    }

    template <class Section>
    void table(std::string_view key, const std::optional<Section>& section) {
        if (section) {
            table(key, *section);
        }
    }

    template <class Section>
    void tables(std::string_view key, const std::vector<Section>& sections, std::size_t /*most*/) {
        toml::array list;
        for (const Section& section : sections) {
            list.push_back(table_of(section));
        }
        table_.insert(key, std::move(list));
    }

    void bindings(std::string_view key, const KeyBindings& keys) {
        toml::table chords;
        for (int index = 0; index < kKeyActions; ++index) {
            const KeyAction action = KeyAction::Grid + index;
            chords.insert(action_id(action), chord_text(keys.chord(action)));
        }
        table_.insert(key, std::move(chords));
    }

private:
    toml::table table_;
};

bool same_value(const toml::node* one, const toml::node& other) {
    return one != nullptr && other.visit([one](const auto& value) {
        const auto* alike = one->as<std::remove_cvref_t<decltype(value)>>();
        return alike != nullptr && *alike == value;
    });
}

/// With no `before`, everything counts as changed.
void carry_over(toml::table& file, const toml::table* before, const toml::table& after) {
    for (const auto& [key, value] : after) {
        const toml::node* old = before == nullptr ? nullptr : before->get(key);
        toml::node* present = file.get(key);
        if (value.is_table() && present != nullptr && present->is_table()) {
            carry_over(*present->as_table(), old == nullptr ? nullptr : old->as_table(),
                       *value.as_table());
        } else if (present == nullptr || !same_value(old, value)) {
            file.insert_or_assign(key, value);
        }
    }
}

std::string rewritten(std::string_view text, const toml::table* before, const Settings& after) {
    // `parse_toml` guards against texts that toml++ cannot be trusted with.
    toml::table file = parse_toml(text, {}) ? toml::parse(with_plain_lines(text)) : toml::table{};
    if (file["format"].value_or(kSettingsFormat) < kListedByChoiceFormat) {
        file.erase("listed");
    }
    file.insert_or_assign("format", kSettingsFormat);
    carry_over(file, before, SettingsWriter::table_of(after));
    std::ostringstream out;
    out << "# Cohort's settings. The game rewrites this file: it keeps every key, but no "
           "comment.\n\n"
        << toml::toml_formatter{file, toml::format_flags::allow_unicode_strings} << '\n';
    return out.str();
}

} // namespace

std::string revise_settings(std::string_view text, const Settings& before, const Settings& after) {
    const toml::table old = SettingsWriter::table_of(before);
    return rewritten(text, &old, after);
}

std::string mend_settings(std::string_view text, const Settings& settings) {
    return rewritten(text, nullptr, settings);
}

} // namespace cohort::game
