-- The army at home: where it waits, and when it is ready to attack.

local Lists = require("brain.lists")
local Pace = require("brain.pace")
local Tactics = require("war.tactics")
local Targets = require("war.targets")

local Muster = {}

local MUSTER_STEPS = 18
local LEAST_MUSTER_STEPS = 9
local MUSTER_TILES = 6
local LEASH_TILES = 22
local PATIENCE_SECONDS = 660
local LEAST_FORCE = 5
--- After a victory it attacks with as few as this, if the enemy's losses were this much of them.
local LEAST_PURSUIT = 14
local TELLING_LEAD = 0.35
local CALL_SECONDS = 60
local LAST_PUSH_SECONDS = 240

---@type Point?
local point
local survey_due = Pace.every(30)
local gathering_due = Pace.every(6)

--- At the edge of the town, on the way to the enemy, and short of its own gate.
---@param turn Turn
---@return Point
function Muster.point(turn)
    if survey_due(turn.now) then
        for steps = MUSTER_STEPS, LEAST_MUSTER_STEPS, -3 do
            point = turn.view.waypoint(turn.intel.town, steps)
            if not point or not Lists.within(turn.view.walls, point, MUSTER_TILES)[1] then
                break
            end
        end
    end
    return point or turn.town.home
end

--- Calls in the idle, and those who are still out on a chase or an old order.
---@param turn Turn
---@param guards Unit[]
function Muster.gather(turn, guards)
    if not gathering_due(turn.now) then
        return
    end
    local post, reach = Muster.point(turn), MUSTER_TILES + math.sqrt(#guards) / 2
    local idle, strays = {}, {}
    for _, unit in ipairs(guards) do
        local away = Lists.distance(unit, post)
        if away > LEASH_TILES then
            local coming = unit.order == "move" and Lists.bound_for(unit, post, 2 * reach)
            strays[#strays + 1] = not coming and unit or nil
        elseif unit.idle and away > reach then
            idle[#idle + 1] = unit
        end
    end
    Tactics.march(turn, idle, post, "attack_move")
    Tactics.march(turn, strays, post, "move")
end

---@param turn Turn
---@return boolean
function Muster.may_attack(turn)
    return turn.now >= math.max(turn.level.first_attack, turn.view.treaty_ends)
end

--- An ally's fresh flare, if it is on the enemy's side of the map.
---@param turn Turn
---@return Point?
function Muster.call_to_arms(turn)
    local flare = turn.intel.flare
    return flare and turn.now - flare.heard_at < CALL_SECONDS and Targets.is_hostile(turn, flare)
        and flare or nil
end

---@param turn Turn
---@param objective Point
function Muster.tell_allies(turn, objective)
    if Lists.first(turn.view.seats, function(seat)
        return seat.ally and seat.playing and seat.seat ~= turn.view.seat
    end) then
        turn.orders.flare(objective)
    end
end

---@param turn Turn
---@param waves integer How many have gone before.
---@return number
local function wave_size(turn, waves)
    local level = turn.level
    local haste = waves == 0 and not level.small_waves and turn.opening.haste or 1
    return math.min((level.wave + level.wave_growth * waves) * haste, level.army_limit * 0.85,
        turn.view.unit_limit * 0.4)
end

---@param turn Turn
---@param guards Unit[]
---@param waves integer
---@return Unit[]
function Muster.pick_force(turn, guards, waves)
    local kinds = turn.view.rules.units
    return not turn.level.small_waves and guards
        or Lists.cheapest_few(guards, wave_size(turn, waves), function(unit)
            return kinds[unit.kind].only_attacks and 0 or 1
        end)
end

---@param turn Turn
---@param guards Unit[]
---@param waves integer
---@param since number When the last attack ended.
---@return boolean
function Muster.ready(turn, guards, waves, since)
    local view, level, intel = turn.view, turn.level, turn.intel
    if #guards == 0 or not Muster.may_attack(turn) or turn.now - since < level.attack_pause then
        return false
    elseif Targets.wonder(turn) then
        return #guards >= LEAST_FORCE
    elseif view.victory == "wonder" and turn.kinds.wonder
        and turn.town.count[turn.kinds.wonder.id] > 0 then
        return false
    end
    -- In a poor land it makes do with what it has.
    local waited = turn.now - math.max(since, PATIENCE_SECONDS) > PATIENCE_SECONDS
    -- With no more to come, waiting gains nothing.
    if view.population >= view.unit_limit - 3 or turn.town.worker_count == 0 then
        return true
    elseif intel.walled and not waited and #turn.kinds.engines > 0
        and not Tactics.has_engines(turn, guards) then
        return false
    elseif #guards >= level.army_limit - 1 then
        return true
    end
    local strength, needed = turn.kinds:strength(guards), wave_size(turn, waves)
    if waited then
        needed = math.min(needed, LEAST_FORCE)
    elseif level.pursues and intel.lead > strength * TELLING_LEAD then
        needed = math.min(needed, LEAST_PURSUIT)
    elseif Muster.call_to_arms(turn)
        or view.time_limit and view.time_limit - turn.now < LAST_PUSH_SECONDS then
        needed = needed / 2
    end
    return #guards >= needed and strength >= turn.kinds:strength(intel.known) * level.courage
end

return Muster
