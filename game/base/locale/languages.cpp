#include "game/base/locale/languages.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <vector>

#include "game/base/files/files.hpp"
#include "game/base/files/folders.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/system/system.hpp"
#include "game/base/text/message_catalogue.hpp"
#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

std::vector<Language> load_languages() {
    constexpr std::size_t kMaxCatalogueBytes = 16 << 20;
    std::vector<Language> found{english_language()};
    std::error_code error;
    for (const auto& file :
         std::filesystem::directory_iterator{baked_folder() / "languages", error}) {
        if (file.path().extension() != ".mo") {
            continue;
        }
        auto catalogue =
            read_file(file.path(), kMaxCatalogueBytes).and_then(MessageCatalogue::parse);
        const std::string code = to_utf8(file.path().stem());
        if (!catalogue) {
            print_line(stderr, fmt::format("cohort: the translation {}.mo is left out: {}", code,
                                           catalogue.error().message));
            continue;
        }
        const std::string name = catalogue->field("X-Language-Name");
        found.push_back({code, name.empty() ? code : name,
                         std::make_shared<MessageCatalogue>(std::move(*catalogue))});
    }
    std::ranges::sort(found.begin() + 1, found.end(), {}, &Language::code);
    return found;
}

const Language* language_of(std::string_view code) {
    const auto all = languages();
    const auto found = std::ranges::find(all, code, &Language::code);
    return found != all.end() ? &*found : nullptr;
}

/// Names such as "ja_JP.UTF-8" with colons between them, from the variables that gettext reads.
std::string locale_names() {
    const auto variable = [](const char* name) -> std::string {
        const char* value = std::getenv(name);
        return value != nullptr ? value : "";
    };
    std::string locale;
    for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
        locale = locale.empty() ? variable(name) : locale;
    }
    if (locale == "C" || locale == "POSIX") {
        return {};
    }
    return variable("LANGUAGE") + ':' + (locale.empty() ? os::display_language() : locale);
}

} // namespace

std::span<const Language> languages() {
    static const std::vector<Language> all = load_languages();
    return all;
}

Result<> set_language(std::string_view code) {
    const Language* wanted =
        code.empty() || code == "auto" ? &locale_language() : language_of(code);
    if (wanted == nullptr) {
        std::string codes = "auto";
        for (const Language& known : languages()) {
            codes += ", " + known.code;
        }
        return fail(tr("there is no language '{}'; choose from {}", code, codes));
    }
    use_language(*wanted);
    return {};
}

const Language& locale_language() {
    std::istringstream names{locale_names()};
    for (std::string name; std::getline(names, name, ':');) {
        // With its region, such as pt_BR, and then without.
        for (const char* ends : {".@", ".@_-"}) {
            if (const Language* known = language_of(name.substr(0, name.find_first_of(ends)))) {
                return *known;
            }
        }
    }
    return languages().front();
}

} // namespace cohort::game
