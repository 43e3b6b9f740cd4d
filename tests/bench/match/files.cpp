// What match files cost: their size, and the CPU time of recording, saving, loading and seeking.
//
// usage: bench_files [CASE...]      (bots crowd armies)
//
//   bots    four hard bots with 250 units between them, for 30 minutes
//   crowd   250 soldiers who are all sent somewhere new every five seconds, for 30 minutes
//   armies  15,000 soldiers likewise, for a minute
//   FILE    loads and seeks in a match file of your own

#include <algorithm>
#include <future>

#include <fmt/core.h>

#include "engine/save/snapshot.hpp"
#include "game/match/peer.hpp"
#include "game/match/replay/load_match.hpp"
#include "game/match/replay/playback.hpp"
#include "game/records/resume_point.hpp"
#include "tests/bench/support/cpu_time.hpp"
#include "tests/engine/support/shipped_rules.hpp"
#include "tests/game/support/virtual_match.hpp"
#include "tests/support/scratch_folder.hpp"

namespace cohort::game {
namespace {

constexpr int kSeeks = 40;

/// Over all threads.
double timed(const auto& work) {
    const double before = cpu_ms(CLOCK_PROCESS_CPUTIME_ID);
    work();
    return cpu_ms(CLOCK_PROCESS_CPUTIME_ID) - before;
}

Plan bots_plan() {
    Plan plan{.rules = engine::shipped_rules(),
              .setup = {.seed = 1, .victory = engine::Victory::None}};
    engine::add_seat(plan.setup, engine::Controller::Person);
    for (int bot = 0; bot < 3; ++bot) {
        add_bot(plan.setup, {"hard", {}});
    }
    settle(plan);
    return plan;
}

Plan marching_plan(int units, int seconds) {
    constexpr int kGroups = 10;
    constexpr int kSide = 256;
    engine::Random random{1};
    std::string text = fmt::format("name = 'Marches'\nsize = [{0}, {0}]\n", kSide);
    for (int group = 0; group < kGroups; ++group) {
        text += fmt::format("[[units]]\nseat = 1\nkind = '{}'\ncount = {}\nat = [{}, {}]\n"
                            "group = 'g{}'\n",
                            group % 2 == 0 ? "spearman" : "knight", units / kGroups,
                            28 + group % 5 * 50, 80 + group / 5 * 100, group);
        for (int second = 0; second < seconds; second += 5) {
            const int x = random.between(30, kSide - 30);
            const int y = random.between(30, kSide - 30);
            text += fmt::format("[[orders]]\nsecond = {}\ngroup = 'g{}'\norder = 'move'\n"
                                "to = [{}, {}]\n",
                                second, group, x, y);
        }
    }
    return scenario_plan(text, 1);
}

/// As a game does, up to where it can draw.
double time_load(const std::filesystem::path& path, std::optional<engine::Tick> at) {
    return timed([&] {
        const Plan plan = load_match(open_match_file(path).value(), {.at = at}).value();
        engine::World world{.rules = plan.rules,
                            .setup = std::make_shared<const engine::MatchSetup>(plan.setup)};
        COHORT_ASSERT(!engine::load_world(world, plan.resumed->world));
    });
}

void measure_reading(const std::filesystem::path& path) {
    const SharedMatchFile file = open_match_file(path).value();
    fmt::print("  {} long, {} bytes, {} snapshots\n", match_time(file->end), file->bytes.size(),
               file->anchors.size());
    double crashed = 0;
    for (engine::Tick back = 1; back < 600; back += 200) {
        const engine::Tick before_snapshot = std::max(file->start(), file->end / 200 * 200 - back);
        crashed = std::max(crashed, time_load(path, before_snapshot));
    }
    fmt::print("  load: {:.0f} ms; at the worst moment for a crash {:.0f} ms\n",
               time_load(path, {}), crashed);
    Playback playback = Playback::open(file, 0).value();
    engine::Random random{1};
    std::vector<double> seeks;
    while (seeks.size() < kSeeks) {
        const engine::Tick tick = random.between(file->start(), file->end);
        seeks.push_back(timed([&] { COHORT_ASSERT(playback.seek(tick)); }));
    }
    std::ranges::sort(seeks);
    fmt::print("  {} random seeks: median {:.0f} ms, worst {:.0f} ms\n", kSeeks, seeks[kSeeks / 2],
               seeks.back());
    const engine::Tick from = std::max(file->start(), file->end - 60 * engine::kTicksPerSecond);
    COHORT_ASSERT(playback.seek(from));
    const double last_minute = timed([&] {
        for (engine::Events events; !playback.at_end(); events.clear()) {
            COHORT_ASSERT(playback.step(events));
        }
    });
    fmt::print("  the last minute plays at {:.0f} times its speed\n",
               (file->end - from) * engine::kTickMs / last_minute);
    if (playback.findings().first_difference) {
        fmt::print("  it had to re-anchor\n");
    }
}

void measure(Plan plan, int seconds, std::optional<BotScript> bot = {}) {
    const test::ScratchFolder folder;
    net::Time now{};
    Peer peer{solo_entry(now, std::move(plan)),
              {.watched = false, .bot = std::move(bot), .match_folder = folder / "matches"},
              [&now] { return now; }};
    const double own_before = cpu_ms();
    const double all = timed([&] {
        // One tick past a snapshot, so that saving must take its own.
        for (; now <= net::Time{std::chrono::seconds{seconds}} + 3 * net::kTickLength;
             now = peer.next_deadline()) {
            std::ignore = peer.update();
        }
    });
    const double own = cpu_ms() - own_before;
    const auto save = [&] {
        std::promise<Result<>> saved;
        peer.save(folder / "saved", [&](const Result<>& result) { saved.set_value(result); });
        std::ignore = peer.update();
        COHORT_ASSERT(saved.get_future().get());
    };
    const double catching_up = timed(save);
    now += net::kTickLength;
    std::ignore = peer.update();
    fmt::print("  at most {} units; per game second {:.2f} ms to play, {:.2f} ms on the writer's "
               "thread\n  save: {:.0f} ms\n",
               peer.report().peak_units, own / seconds, (all - own + catching_up) / seconds,
               timed(save));
    measure_reading(folder / "saved");
}

} // namespace
} // namespace cohort::game

int main(int count, char** words) {
    using namespace cohort::game;
    std::vector<std::string> cases{words + 1, words + count};
    if (cases.empty()) {
        cases = {"bots", "crowd", "armies"};
    }
    for (const std::string& name : cases) {
        fmt::print("{}\n", name);
        if (name == "bots") {
            measure(bots_plan(), 1800, BotScript{"hard", {}});
        } else if (name == "crowd") {
            measure(marching_plan(250, 1800), 1800);
        } else if (name == "armies") {
            measure(marching_plan(15'000, 60), 60);
        } else {
            measure_reading(name);
        }
    }
}
