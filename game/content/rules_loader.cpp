#include "game/content/rules_loader.hpp"

#include <algorithm>

#include "engine/rules/validate.hpp"
#include "game/base/files/folders.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/text/text.hpp"
#include "game/content/rules/readers.hpp"

namespace cohort::game {
namespace {

using Paths = std::vector<std::filesystem::path>;

constexpr std::size_t kMaxRulesFiles = 100;

bool is_rules_file(const std::filesystem::path& path) {
    // Editors and archivers leave hidden files beside the real ones.
    const bool hidden = to_utf8(path.filename()).starts_with('.');
    return !hidden && (path.extension() == ".toml" || path.extension() == ".TOML");
}

Paths rules_files_in(const std::filesystem::path& folder) {
    Paths files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry{folder, error}, end; !error && entry != end;
         entry.increment(error)) {
        if (is_rules_file(entry->path())) {
            files.push_back(entry->path());
        }
    }
    std::string cause = error ? error.message() : "";
    if (!error && files.empty()) {
        cause = tr("it holds no .toml file");
    } else if (files.size() > kMaxRulesFiles) {
        cause = tr("it holds more than the limit of {} files", kMaxRulesFiles);
    }
    if (!cause.empty()) {
        throw ContentError{tr("cannot read the rules folder {}: {}", to_utf8(folder), cause)};
    }
    std::ranges::sort(files, {}, [](const auto& path) { return to_utf8(path.filename()); });
    return files;
}

Paths files_to_read(const std::filesystem::path& mod_folder) {
    if (std::error_code error; !std::filesystem::exists(assets_folder(), error)) {
        throw ContentError{tr("the game's data is missing: unpack or install the whole package")};
    }
    Paths files = rules_files_in(assets_folder() / "rules");
    if (mod_folder.empty()) {
        return files;
    }
    Paths mod = rules_files_in(mod_folder);
    const bool stands_alone = std::ranges::all_of(files, [&](const auto& shipped) {
        return std::ranges::find(mod, mod_folder / shipped.filename()) != mod.end();
    });
    if (stands_alone) {
        // The copies come first, so that the folder's other files can change them.
        std::ranges::transform(files, files.begin(), [&](const auto& shipped) {
            return mod_folder / shipped.filename();
        });
        std::erase_if(mod, [&](const auto& path) { return std::ranges::count(files, path) > 0; });
    }
    files.insert(files.end(), mod.begin(), mod.end());
    return files;
}

TomlValue merged(const Paths& files) {
    TomlValue all;
    for (std::size_t layer = 0; layer < files.size(); ++layer) {
        Result<TomlValue> file = load_toml(files[layer], layer);
        if (!file) {
            throw ContentError{file.error().message};
        }
        check_sections(*file);
        lay_over(all, std::move(*file));
    }
    return all;
}

} // namespace

Result<engine::Rules> load_rules(const std::filesystem::path& mod_folder) {
    return catch_content_error([&] {
        engine::Rules rules = read_rules(merged(files_to_read(mod_folder)));
        // Joiners make this check, so the host must not get past it with rules that they refuse.
        if (const auto fault = engine::find_fault(rules)) {
            throw ContentError{
                tr("the rules in {} cannot be played: {}", to_utf8(mod_folder), *fault)};
        }
        return rules;
    });
}

} // namespace cohort::game
