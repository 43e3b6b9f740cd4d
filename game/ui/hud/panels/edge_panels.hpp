#pragma once

#include "game/ui/hud/common/hud.hpp"

// What is written along the edges of the viewport.

namespace cohort::game {

class Alerts;

/// Top left: all that is being trained and researched. A click selects where.
void draw_production(const Hud& hud);

/// Below that: news and chat, or while `chatting` the conversation so far.
void draw_messages(const Hud& hud, const Alerts& alerts, bool chatting);

/// Top right: the treaty, the time limit, wonders and seats about to fall.
void draw_timers(const Hud& hud);

/// Above the minimap: each seat's age, handicap and score. A watcher clicks one to see as it does.
void draw_scores(const Hud& hud);

/// Above the selection: the numbered groups.
void draw_groups(const Hud& hud);

} // namespace cohort::game
