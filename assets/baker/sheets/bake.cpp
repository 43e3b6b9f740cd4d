#include "assets/baker/sheets/bake.hpp"

#include <atomic>
#include <thread>

#include "assets/baker/sheets/fingerprint.hpp"

namespace cohort::baker {
namespace {

void on_every_core(int count, const std::function<void(int)>& work) {
    std::atomic<int> next = 0;
    const int cores = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    std::vector<std::jthread> workers(std::min(cores, count));
    for (std::jthread& worker : workers) {
        worker = std::jthread{[&] {
            for (int index = next++; index < count; index = next++) {
                work(index);
            }
        }};
    }
}

int frame_count(const Model& model) {
    int count = 0;
    for (const ClipPlan& plan : model.clips) {
        count += plan.facings * plan.frames;
    }
    return count;
}

sprites::Clip bake_clip(const ClipPlan& plan, const ClipCache& cache, int& traced) {
    sprites::Clip clip{plan.name, plan.facings, plan.frames, plan.duration_ms, plan.strike_frame};
    const std::uint64_t key = fingerprint(plan);
    if (auto cached = cache.find(key)) {
        clip.packed = std::move(cached->packed);
        return clip;
    }
    const int count = plan.facings * plan.frames;
    clip.packed.resize(count);
    on_every_core(count, [&](int index) {
        clip.packed[index] = pack(plan.picture(index / plan.frames, index % plan.frames));
    });
    traced += count;
    cache.store(key, clip); // A full cache costs only time, at the next bake.
    return clip;
}

int height_in_pixels(const Model& model, const sprites::Sheet& sheet) {
    if (model.height) {
        return static_cast<int>(*model.height * kScreenUp.z * kPixelsPerUnit);
    }
    return std::max(0, -sheet.clips.front().packed.front().body.top);
}

} // namespace

tl::expected<int, std::string> bake(const Models& models, const std::filesystem::path& folder,
                                    const ClipCache& cache, const Progress& progress) {
    int total = 0;
    for (const Model& model : models) {
        total += frame_count(model);
    }
    int done = 0;
    int traced = 0;
    for (const Model& model : models) {
        const int traced_before = traced;
        sprites::Sheet sheet;
        for (const ClipPlan& plan : model.clips) {
            sheet.clips.push_back(bake_clip(plan, cache, traced));
        }
        sheet.height_pixels = height_in_pixels(model, sheet);
        const std::filesystem::path path = sprites::sheet_path(folder, model.name);
        if (!replace_file(path, encode_sheet(sheet))) {
            return tl::unexpected{"Cannot write " + path.string()};
        }
        done += frame_count(model);
        if (traced > traced_before) {
            progress(model, done * 100 / total);
        }
    }
    return traced;
}

} // namespace cohort::baker
