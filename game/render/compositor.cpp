#include "game/render/compositor.hpp"

#include <algorithm>
#include <atomic>
#include <vector>

#include "game/base/jobs/job_runner.hpp"
#include "game/render/ground/terrain.hpp"
#include "game/render/scene/marks.hpp"

namespace cohort::game {
namespace {

constexpr int kBandPx = 2 * Canvas::kCanvasGrain;
constexpr int kPixelsPerCore = 2'200'000;

/// Calls `task(n)` for each n below `count`, on up to that many cores.
void share_out(int count, int cores, const auto& task) {
    JobRunner& jobs = default_job_runner();
    std::atomic<int> next = 0;
    const auto work = [&] {
        for (int n = next++; n < count; n = next++) {
            task(n);
        }
    };
    // A helper that has not begun when it is dropped would have found nothing left.
    std::vector<RunningJob> helpers;
    for (int core = 1; core < std::min(cores, jobs.cores()); ++core) {
        helpers.push_back(jobs.run_once(work));
    }
    work();
}

} // namespace

void Compositor::deal_figures(const Image& image, const Picture& picture) {
    bands_.resize((image.height() + kBandPx - 1) / kBandPx);
    for (int top = 0; Band & band : bands_) {
        band.rows = {top, std::min(top + kBandPx, image.height())};
        band.flat.clear();
        band.shading.clear();
        band.standing.clear();
        top += kBandPx;
    }
    std::vector<std::size_t> tickets(picture.figures.size());
    occlusion_.clear(image);
    for (std::size_t index = tickets.size(); index-- > 0;) {
        if (const Figure& figure = picture.figures[index]; figure.layer == Layer::Standing) {
            tickets[index] =
                occlusion_.add(*figure.sprite, figure.anchor, figure.style.opacity == kFullWeight);
        }
    }
    for (std::size_t index = 0; index < tickets.size(); ++index) {
        const Figure& figure = picture.figures[index];
        const auto deal = [&](const auto& layer, std::vector<Entry> Band::* list) {
            const int top = nearest_pixel(figure.anchor.y) + layer.top;
            const int bottom = std::min(top + layer.values.height(), image.height());
            for (int band = std::max(top, 0) / kBandPx; band * kBandPx < bottom; ++band) {
                (bands_[band].*list).push_back({&figure, tickets[index]});
            }
        };
        if (figure.layer == Layer::Flat) {
            deal(figure.sprite->body, &Band::flat);
        } else if (figure.layer == Layer::Standing) {
            deal(figure.sprite->body, &Band::standing);
            if (figure.style.opacity == kFullWeight) {
                deal(figure.sprite->shadow, &Band::shading);
            }
        }
    }
}

void Compositor::compose(Image& image, const Scene& scene, const Terrain& terrain,
                         const Marks& marks, double seconds) {
    const Picture& picture = scene.picture;
    deal_figures(image, picture);
    const int cores = 1 + image.width() * image.height() / kPixelsPerCore;
    share_out(static_cast<int>(bands_.size()), cores, [&](int number) {
        const Band& band = bands_[number];
        Canvas canvas{image, band.rows};
        terrain.paint(image, band.rows, picture.camera, seconds);
        for (const auto& [figure, ticket] : band.flat) {
            canvas.body(*figure->sprite, figure->anchor, figure->style);
        }
        if (!band.shading.empty()) {
            Shadows shadows;
            shadows.clear(image, band.rows);
            for (const auto& [figure, ticket] : band.shading) {
                shadows.add(*figure->sprite, figure->anchor);
            }
            shadows.darken(image);
        }
        scene.fog.shade(image, picture.camera, band.rows);
        marks.draw_on_ground(canvas);
        for (const auto& [figure, ticket] : band.standing) {
            canvas.body(*figure->sprite, figure->anchor, figure->style,
                        occlusion_.showing(*figure->sprite, ticket));
        }
    });

    Canvas canvas{image};
    for (const Figure& figure : picture.figures) {
        if (figure.outline != 0) {
            canvas.hidden_outline(*figure.sprite, figure.anchor, figure.outline);
        }
    }
    for (const Figure& figure : picture.figures) {
        if (figure.layer == Layer::Air) {
            canvas.body(*figure.sprite, figure.anchor, figure.style);
        }
    }
    marks.draw_on_top(canvas);
}

} // namespace cohort::game
