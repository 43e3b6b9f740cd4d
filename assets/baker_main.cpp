#include <cstdio>
#include <span>

#include "assets/baker/sheets/bake.hpp"
#include "assets/baker/sheets/contact_sheet.hpp"
#include "assets/models/catalogue.hpp"
#include "assets/sounds/studio.hpp"

namespace cohort::baker {
namespace {

namespace fs = std::filesystem;

constexpr int kFailed = 1;
constexpr int kBadUsage = 2;
constexpr const char* kUsage = "usage: baker bake FOLDER\n"
                               "       baker sounds FOLDER\n"
                               "       baker preview FILE.png [MODEL][:CLIP]...";

int complain(const std::string& message, int status) {
    std::fprintf(stderr, "%s\n", message.c_str());
    return status;
}

int run_sounds(const fs::path& folder) {
    const auto files = sounds::bake_sounds(folder);
    if (!files) {
        return complain(files.error(), kFailed);
    }
    std::printf("%d sounds were synthesised.\n", *files);
    return 0;
}

int run_bake(const fs::path& folder) {
    const ClipCache cache = ClipCache::shared(folder.parent_path() / "baked-cache");
    const auto traced = bake(catalogue(), folder, cache, [](const Model& model, int percent) {
        std::printf("[%d/100] Baked %s\n", percent, model.name.c_str());
        std::fflush(stdout);
    });
    if (!traced) {
        return complain(traced.error(), kFailed);
    }
    cache.prune();
    std::printf("Sprites are up to date; %d frames were traced.\n", *traced);
    return run_sounds(folder / "sounds");
}

int run_preview(const fs::path& file, std::span<const std::string> requests) {
    const Models models = catalogue();
    std::vector<sprites::Frame> frames;
    for (const std::string& request : requests) {
        const std::vector<sprites::Frame> traced = trace_preview(models, request);
        if (traced.empty()) {
            return complain("There is no model or clip \"" + request + "\".", kBadUsage);
        }
        frames.insert(frames.end(), traced.begin(), traced.end());
    }
    if (!replace_file(file, encode_png(contact_sheet(frames)))) {
        return complain("Cannot write " + file.string(), kFailed);
    }
    return 0;
}

int run(std::span<const std::string> words) {
    if (words.size() == 2 && words[0] == "bake") {
        return run_bake(fs::absolute(words[1]));
    }
    if (words.size() == 2 && words[0] == "sounds") {
        return run_sounds(fs::absolute(words[1]));
    }
    if (words.size() > 2 && words[0] == "preview") {
        return run_preview(fs::absolute(words[1]), words.subspan(2));
    }
    return complain(kUsage, kBadUsage);
}

} // namespace
} // namespace cohort::baker

int main(int argc, char** argv) {
    return cohort::baker::run(std::vector<std::string>{argv + 1, argv + argc});
}
