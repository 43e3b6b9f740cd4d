#include "game/content/settings/settings_file.hpp"

#include "game/base/files/files.hpp"
#include "game/base/files/log.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/text/text.hpp"
#include "game/content/settings/format.hpp"

namespace cohort::game {
namespace {

constexpr std::size_t kMostSettingsBytes = std::size_t{1} << 20U;

bool is_there(const std::filesystem::path& path) {
    std::error_code error;
    return std::filesystem::exists(path, error);
}

/// "settings.broken.toml", then "settings.broken-2.toml": no earlier copy is lost.
std::filesystem::path place_aside(const std::filesystem::path& path) {
    std::filesystem::path aside = std::filesystem::path{path}.replace_extension(".broken.toml");
    for (int number = 2; is_there(aside); ++number) {
        aside = std::filesystem::path{path}.replace_extension(
            to_path(fmt::format(".broken-{}.toml", number)));
    }
    return aside;
}

} // namespace

SettingsFile::SettingsFile(std::filesystem::path path) : path_{std::move(path)} {
    if (!is_there(path_)) {
        return;
    }
    if (const auto text = read_text_file(path_, kMostSettingsBytes)) {
        read(*text);
    } else {
        hands_off_ = true;
        complaints_ = {text.error().message,
                       tr("The defaults are used, and changes last until you quit.")};
    }
    saved_ = written_ = settings_;
}

void SettingsFile::read(const std::string& text) {
    auto reading = read_settings(text, to_utf8(path_.filename()));
    if (!reading) {
        complaints_ = {reading.error().message, tr("The defaults are used.")};
        set_aside(text, mend_settings({}, settings_));
        return;
    }
    settings_ = std::move(reading->settings);
    if (reading->format > kSettingsFormat) {
        hands_off_ = true;
        complaints_ = {tr("{} comes from a newer version of Cohort, so it is left as it is, and "
                          "changes last until you quit.",
                          to_utf8(path_))};
        return;
    }
    for (const std::string& remark : reading->unknown) {
        log_line(remark);
    }
    if (!reading->mistakes.empty()) {
        constexpr std::size_t kMostShown = 5;
        complaints_ = std::move(reading->mistakes);
        complaints_.resize(std::min(complaints_.size(), kMostShown));
        complaints_.emplace_back(tr("The default is used for each wrong value."));
        set_aside(text, mend_settings(text, settings_));
    }
}

void SettingsFile::set_aside(const std::string& text, const std::string& replacement) {
    const std::filesystem::path aside = place_aside(path_);
    const Result<> kept =
        write_file(aside, text).and_then([&] { return write_file(path_, replacement); });
    hands_off_ = !kept;
    complaints_.push_back(kept ? tr("Your file is kept as {}.", to_utf8(aside))
                               : kept.error().message);
}

Result<> SettingsFile::save() {
    if (!changed() || hands_off_) {
        saved_ = settings_;
        return {};
    }
    saved_ = settings_;
    // It is read again, as the player or another game may have changed it since.
    const Result<std::string> text =
        is_there(path_) ? read_text_file(path_, kMostSettingsBytes) : std::string{};
    return text
        .and_then(
            [&](const std::string& present) { return read_settings(present, to_utf8(path_)); })
        .and_then([&](const SettingsReading& reading) -> Result<> {
            if (reading.format > kSettingsFormat) {
                return fail(tr("{} now belongs to a newer version of Cohort", to_utf8(path_)));
            }
            return store_file(path_, revise_settings(*text, written_, settings_));
        })
        .map([&] { written_ = settings_; });
}

} // namespace cohort::game
