#include "game/match/prediction_smoothing.hpp"

#include <algorithm>
#include <cmath>

#include "engine/view/view.hpp"

namespace cohort::game {
namespace {

/// A correction shrinks to about a third in this time.
constexpr double kFadeMs = 100;
/// A unit that is further off than this has left a building or a repaired world: it jumps.
constexpr float kLongestGlideTiles = 3;
/// The start of a new order, up to this far, is shown at once: fading it in would feel like lag.
constexpr float kFirstStepTiles = 0.06F;
constexpr float kUnnoticeableTiles = 0.002F;

PredictedUnit along(const Forecast::Stride& stride, float share) {
    const float ahead = engine::distance(stride.from, stride.to).as<float>() * (1 - share);
    return {stride.unit,
            std::lerp(stride.from.x.as<float>(), stride.to.x.as<float>(), share),
            std::lerp(stride.from.y.as<float>(), stride.to.y.as<float>(), share),
            stride.facing,
            stride.walking,
            stride.walked - ahead};
}

} // namespace

void Smoother::adopt(const std::shared_ptr<const Forecast>& forecast, engine::Tick tick,
                     float blend) {
    std::vector<Offset> offsets(forecast->strides.size());
    // The two are compared at one instant: now if they are of one tick, else where they meet.
    const bool same_tick = tick == tick_;
    const float old_share = same_tick ? blend : static_cast<float>(tick - tick_);
    const float new_share = same_tick ? blend : 0;
    float sum = 0;
    float worst = 0;
    int corrected = 0;
    for (std::size_t index = 0; forecast_ && index < offsets.size(); ++index) {
        const Forecast::Stride& stride = forecast->strides[index];
        const auto old =
            std::ranges::lower_bound(forecast_->strides, stride.unit, {}, &Forecast::Stride::unit);
        if (old == forecast_->strides.end() || old->unit != stride.unit) {
            continue;
        }
        const PredictedUnit was = along(*old, old_share);
        const PredictedUnit is = along(stride, new_share);
        const float error = std::hypot(was.x - is.x, was.y - is.y);
        if (error < kLongestGlideTiles) {
            const Offset& fading = offsets_[old - forecast_->strides.begin()];
            const float hidden = same_tick && error < kFirstStepTiles ? 0 : 1;
            offsets[index] = {fading.x + hidden * (was.x - is.x),
                              fading.y + hidden * (was.y - is.y)};
        }
        if (error > kUnnoticeableTiles) {
            sum += error;
            worst = std::max(worst, error);
            ++corrected;
        }
    }
    status_ = {.active = true,
               .lead_ticks = forecast->lead,
               .rollbacks = forecast->rollbacks,
               .mean_correction = corrected == 0 ? 0 : sum / static_cast<float>(corrected),
               .worst_correction = worst};
    forecast_ = forecast;
    offsets_ = std::move(offsets);
    tick_ = tick;
}

void Smoother::apply(const std::shared_ptr<const Forecast>& forecast, net::Time now, Frame& frame) {
    if (!forecast) {
        *this = {};
        return;
    }
    if (forecast != forecast_) {
        adopt(forecast, frame.view->tick, frame.blend);
    }
    const auto kept = static_cast<float>(std::exp(-net::to_ms(now - drawn_at_) / kFadeMs));
    drawn_at_ = now;
    frame.predicted.reserve(offsets_.size());
    for (std::size_t index = 0; index < offsets_.size(); ++index) {
        Offset& offset = offsets_[index];
        offset = std::hypot(offset.x, offset.y) < kUnnoticeableTiles
                     ? Offset{}
                     : Offset{offset.x * kept, offset.y * kept};
        PredictedUnit place = along(forecast_->strides[index], frame.blend);
        place.x += offset.x;
        place.y += offset.y;
        frame.predicted.push_back(place);
    }
    frame.prediction = status_;
}

} // namespace cohort::game
