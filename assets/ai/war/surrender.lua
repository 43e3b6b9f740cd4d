-- Resigning, so that nobody has to hunt down a beaten bot.

local Lists = require("brain.lists")

local Surrender = {}

local HOPELESS_SECONDS = 15
local TOWN_TILES = 35
local OVERWHELMED = 3
local RUINED_SHARE = 0.6
local REMNANT_SHARE = 0.2
local LEAST_LOSSES = 3
local LEAST_HOPE = 150

local most_workers, most_buildings, most_centres = 0, 0, 0
local hopeful_at = 0

---@param turn Turn
---@return boolean
local function is_hopeless(turn)
    local view, town, kinds = turn.view, turn.town, turn.kinds
    local can_regrow = kinds.worker and #town.centres > 0 and view.can(kinds.worker.id)
    if town.worker_count == 0 and not can_regrow and #town.army == 0 and #town.sheltered == 0 then
        return most_workers > 0
    elseif most_buildings - #town.buildings < LEAST_LOSSES and #town.centres == most_centres then
        return false
    end
    local hope = kinds:strength(town.army) + LEAST_HOPE
        + kinds:strength(Lists.within(view.ally_units, town.home, TOWN_TILES))
    local centre = kinds.centre
    if town.worker_count < most_workers * REMNANT_SHARE and centre and town.count[centre.id] == 0
        and not view.can(centre.id) then
        return kinds:strength(turn.intel.known) > hope
    end
    local at_work = Lists.filter(town.all_workers, function(unit) return unit.gathers end)
    local ruined = #at_work < most_workers * RUINED_SHARE or #town.centres < most_centres
    return ruined and kinds:strength(Lists.within(turn.intel.lurking, town.home, TOWN_TILES))
        > hope * OVERWHELMED
end

--- It gives up when its army is gone, an enemy is razing its town, and no ally can still win.
---@param turn Turn
function Surrender.if_beaten(turn)
    local view, town = turn.view, turn.town
    most_workers = math.max(most_workers, town.worker_count)
    most_buildings = math.max(most_buildings, #town.buildings)
    most_centres = math.max(most_centres, #town.centres)
    if view.victory == "none" or not is_hopeless(turn) then
        hopeful_at = turn.now
    elseif turn.now - hopeful_at > HOPELESS_SECONDS then
        local strong_ally = Lists.first(view.seats, function(seat)
            return seat.ally and seat.playing and seat.population > view.population * 2
        end)
        local wonder = Lists.first(view.wonders, function(wonder)
            return view.seats[wonder.seat].ally
        end)
        if not strong_ally and not wonder then
            turn.orders.resign()
        end
    end
end

return Surrender
