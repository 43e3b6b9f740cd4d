-- Resigning, so that nobody has to hunt down a beaten bot.

local Lists = require("brain.lists")

local Surrender = {}

local HOPELESS_SECONDS = 20
local OVERWHELMED = 3
local RUINED_SHARE = 0.5
local LEAST_LOSSES = 3

local most_workers, most_buildings = 0, 0
local hopeful_at = 0

---@param turn Turn
---@return boolean
local function is_hopeless(turn)
    local view, town, kinds = turn.view, turn.town, turn.kinds
    local worker, army = kinds.worker, kinds:strength(town.army)
    local can_regrow = worker and #town.centres > 0 and view.can(worker.id)
    if town.worker_count == 0 and not can_regrow and #town.army == 0 and #town.sheltered == 0 then
        return most_workers > 0
    end
    local invaders = kinds:strength(Lists.within(turn.intel.lurking, town.home, 35))
    local at_work = Lists.filter(view.units, function(unit) return unit.gathers end)
    local ruined = #at_work < most_workers * RUINED_SHARE
        or #town.centres == 0 and most_workers > 0
    return ruined and most_buildings - #view.buildings >= LEAST_LOSSES
        and invaders > (army + kinds:strength(town.sheltered) + 100) * OVERWHELMED
end

---@param turn Turn
function Surrender.if_beaten(turn)
    most_workers = math.max(most_workers, turn.town.worker_count)
    most_buildings = math.max(most_buildings, #turn.view.buildings)
    if turn.view.victory == "none" or not is_hopeless(turn) then
        hopeful_at = turn.now
    elseif turn.now - hopeful_at > HOPELESS_SECONDS then
        -- An ally may still win the match for both.
        local allies = Lists.filter(turn.view.seats, function(seat)
            return seat.ally and seat.playing and seat.population > turn.view.population * 2
        end)
        if #allies == 0 then
            turn.orders.resign()
        end
    end
end

return Surrender
