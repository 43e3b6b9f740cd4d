#include <algorithm>

#include "game/base/locale/languages.hpp"
#include "game/base/text/text.hpp"
#include "game/content/settings/fields.hpp"
#include "game/content/settings/format.hpp"
#include "game/content/toml/reading.hpp"

namespace cohort::game {
namespace {

/// Reads one table. A refused value is noted and passed over, so that it costs no other.
class SettingsReader {
public:
    template <class Section>
    static void read_table(const TomlValue& table, Section& section, SettingsReading& reading) {
        SettingsReader reader{table, reading};
        settings_fields::list(reader, section);
        reader.note_the_rest();
    }

    SettingsReader(const TomlValue& table, SettingsReading& reading)
        : entries_{read_entries(table)}, reading_{reading} {}

    void text(std::string_view key, std::string& into, std::size_t most_bytes) {
        take(key, [&](const TomlValue& value) { into = read_text(value, most_bytes); });
    }

    void texts(std::string_view key, std::vector<std::string>& into, std::size_t most,
               std::size_t most_bytes) {
        take(key, [&](const TomlValue& list) {
            for (const TomlValue& value : read_list(list, most)) {
                into.push_back(read_text(value, most_bytes));
            }
        });
    }

    void language(std::string_view key, std::string& into) {
        take(key, [&](const TomlValue& value) {
            std::vector<std::string_view> codes{"auto"};
            for (const Language& spoken : languages()) {
                codes.emplace_back(spoken.code);
            }
            const std::size_t at = read_text(value).empty() ? 0 : read_choice(value, key, codes);
            into = at == 0 ? "" : codes[at];
        });
    }

    void flag(std::string_view key, bool& into) {
        take(key, [&](const TomlValue& value) { into = read_flag(value); });
    }

    void whole(std::string_view key, int& into, int least, int most) {
        take(key, [&](const TomlValue& value) { into = read_whole(value, least, most); });
    }

    void percent(std::string_view key, float& into, int least, int most) {
        take(key, [&](const TomlValue& value) { into = fraction(value, least, most); });
    }

    void percent_or_auto(std::string_view key, float& into, int least, int most) {
        take(key, [&](const TomlValue& value) {
            into = value.text == "auto" ? 0 : fraction(value, least, most);
        });
    }

    template <class Enum>
    void choice(std::string_view key, Enum& into, Words ids) {
        take(key, [&](const TomlValue& value) {
            into = static_cast<Enum>(read_choice(value, key, ids));
        });
    }

    template <class Section>
    void table(std::string_view key, Section& into) {
        take(key, [&](const TomlValue& value) { read_table(value, into, reading_); });
    }

    template <class Section>
    void table(std::string_view key, std::optional<Section>& into) {
        take(key, [&](const TomlValue& value) {
            Section section;
            read_table(value, section, reading_);
            into = std::move(section);
        });
    }

    template <class Section>
    void tables(std::string_view key, std::vector<Section>& into, std::size_t most) {
        take(key, [&](const TomlValue& list) {
            for (const TomlValue& value : read_list(list, most)) {
                read_table(value, into.emplace_back(), reading_);
            }
        });
    }

    void bindings(std::string_view key, KeyBindings& into) {
        take(key, [&](const TomlValue& keys) {
            SettingsReader reader{keys, reading_};
            for (int index = 0; index < kKeyActions; ++index) {
                const KeyAction action = KeyAction::Grid + index;
                reader.take(action_id(action),
                            [&](const TomlValue& value) { bind(value, action, into); });
            }
            reader.note_the_rest();
        });
    }

    void note_the_rest() {
        for (const TomlValue& entry : entries_) {
            if (std::ranges::find(known_, entry.key) == known_.end()) {
                const std::vector<std::string_view> keys(known_.begin(), known_.end());
                attempt(reading_.unknown,
                        [&] { refuse_unknown(entry.place, tr("key"), entry.key, keys); });
            }
        }
    }

private:
    static float fraction(const TomlValue& value, int least, int most) {
        return static_cast<float>(read_whole(value, least, most)) / 100;
    }

    /// A key that the player chose takes precedence over the action that has it by default.
    static void bind(const TomlValue& value, KeyAction action, KeyBindings& keys) {
        static const KeyBindings usual;
        const std::optional<Chord> chord = parse_chord(read_text(value));
        if (!chord) {
            refuse_unknown(value.place, tr("key name"), value.text, {});
        }
        if (is_full_screen_key(*chord)) {
            refuse(value.place, tr("'{}' is kept for full screen", value.text));
        }
        if (*chord == usual.chord(action)) {
            return;
        }
        const std::optional<KeyAction> holder = keys.action(*chord);
        if (holder && keys.chord(*holder) == *chord && usual.chord(*holder) != *chord) {
            refuse(value.place,
                   tr("'{}' and '{}' have the same key", action_id(*holder), value.key));
        }
        keys.bind(action, *chord);
    }

    static void attempt(std::vector<std::string>& complaints, const auto& read) {
        try {
            read();
        } catch (const ContentError& error) {
            complaints.push_back(error.message);
        }
    }

    void take(std::string_view key, const auto& read) {
        known_.emplace_back(key);
        const auto entry = std::ranges::find(entries_, key, &TomlValue::key);
        if (entry != entries_.end()) {
            attempt(reading_.mistakes, [&] { read(*entry); });
        }
    }

    std::span<const TomlValue> entries_;
    SettingsReading& reading_;
    std::vector<std::string> known_;
};

} // namespace

Result<SettingsReading> read_settings(std::string_view text, std::string file) {
    return parse_toml(text, std::move(file)).map([](const TomlValue& document) {
        SettingsReading reading;
        SettingsReader reader{document, reading};
        reader.whole("format", reading.format, 1, std::numeric_limits<int>::max());
        settings_fields::list(reader, reading.settings);
        reader.note_the_rest();
        reading.settings.listed &= reading.format >= kListedByChoiceFormat;
        return reading;
    });
}

} // namespace cohort::game
