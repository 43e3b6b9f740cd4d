-- The army: it musters at home, gathers again short of the enemy, attacks, and retreats if beaten.

local Census = require("brain.census")
local Defence = require("war.defence")
local Intel = require("brain.intel")
local Lists = require("brain.lists")
local Pace = require("brain.pace")
local Tactics = require("war.tactics")
local Targets = require("war.targets")

local Campaign = {}

local MUSTER_STEPS = 15
local MUSTER_TILES = 8
local STAGING_STEPS = 20
local GATHERED_SHARE = 0.75
local LONGEST_APPROACH = 200
local PATIENCE_SECONDS = 800
local RETREAT_SECONDS = 20
local LEAST_REINFORCEMENT = 5
--- The army turns for home when what its guards cannot meet is this much of its own strength.
local RECALL_SHARE = 0.35

---@type "muster"|"approach"|"assault"|"retreat"
local phase = "muster"
local phase_began = -math.huge
local waves = 0
---@type table<integer, true> The ids of those who are on the campaign.
local enlisted = {}
---@type Point?, Point?
local muster_point, staging_point
local survey_due = Pace.every(30)
local muster_due = Pace.every(6)

---@param turn Turn
---@param new_phase "muster"|"approach"|"assault"|"retreat"
local function enter(turn, new_phase)
    phase, phase_began = new_phase, turn.now
    enlisted = new_phase == "muster" and {} or enlisted
end

---@param units Unit[]
local function enlist(units)
    for _, unit in ipairs(units) do
        enlisted[unit.id] = true
    end
end

---@param turn Turn
---@return Point
local function find_muster_point(turn)
    if survey_due(turn.now) or not muster_point then
        muster_point = turn.view.waypoint(Intel.enemy_town(turn.view), MUSTER_STEPS)
    end
    return muster_point or turn.town.home
end

---@param turn Turn
---@param guards Unit[]
local function muster(turn, guards)
    local point = find_muster_point(turn)
    if muster_due(turn.now) then
        local reach = MUSTER_TILES + math.sqrt(#guards) / 2
        turn.orders.attack_move(Lists.filter(guards, function(unit)
            local chasing = unit.order == "none" and Lists.distance(unit, point) > 3 * reach
            return (unit.idle or chasing) and Lists.distance(unit, point) > reach
        end), point)
    end
end

---@param turn Turn
---@return number
local function wave_size(turn)
    local level = turn.level
    local haste = waves == 0 and not level.small_waves and turn.opening.haste or 1
    return math.min((level.wave + level.wave_growth * waves) * haste, level.army_limit * 0.85,
        turn.view.unit_limit * 0.4)
end

---@param turn Turn
---@param guards Unit[]
---@return boolean
local function ready_to_attack(turn, guards)
    local view, level, kinds = turn.view, turn.level, turn.kinds
    if #guards == 0 or turn.now < math.max(level.first_attack, view.treaty_ends)
        or turn.now - phase_began < level.attack_pause then
        return false
    end
    local wonder = Lists.cheapest(view.wonders, function(wonder) return wonder.wins_at end)
    if wonder then
        return not view.seats[wonder.seat].ally
    end
    -- With no more to come, waiting gains nothing.
    local full = view.population >= view.unit_limit - 3 or turn.town.worker_count == 0
        or #guards >= level.army_limit - 1
    -- In a poor land it makes do with what it has.
    local waited = turn.now - math.max(phase_began, PATIENCE_SECONDS) > PATIENCE_SECONDS
    return full or #guards >= (waited and LEAST_REINFORCEMENT or wave_size(turn))
        and kinds:strength(guards) >= kinds:strength(turn.intel.known) * level.courage
end

---@param turn Turn
---@param guards Unit[]
local function set_out(turn, guards)
    local rules = turn.view.rules
    local force = not turn.level.small_waves and guards
        or Lists.cheapest_few(guards, wave_size(turn), function(unit)
            return rules.units[unit.kind].only_attacks and 0 or 1
        end)
    local objective = Targets.objective(turn, Lists.heart(force), Tactics.has_engines(turn, force))
    staging_point = turn.view.waypoint(objective, -STAGING_STEPS) or objective
    if turn.orders.attack_move(force, staging_point) then
        waves = waves + 1
        enlist(force)
        enter(turn, "approach")
    end
end

---@param turn Turn
---@param force Unit[]
---@param heart Point
local function approach(turn, force, heart)
    local point = staging_point or heart
    local arrived = Lists.within(force, point, MUSTER_TILES + math.sqrt(#force) / 2)
    local stopped = Lists.filter(force, function(unit) return unit.idle end)
    if math.max(#arrived, #stopped) >= #force * GATHERED_SHARE
        or turn.now - phase_began > LONGEST_APPROACH
        or #Lists.within(turn.intel.soldiers, heart, 10) > 2 then
        enter(turn, "assault")
    end
end

---@param turn Turn
---@param force Unit[]
---@param heart Point
---@return boolean
local function is_beaten(turn, force, heart)
    local odds = turn.level.retreats_at
    if not odds or turn.town.worker_count == 0 then
        return false
    end
    local friends = turn.kinds:strength(Lists.within(force, heart, 22))
        + turn.kinds:strength(Lists.within(turn.view.ally_units, heart, 15))
    local full = turn.view.population >= turn.view.unit_limit - 8
    return Targets.resistance(turn, heart, Tactics.has_engines(turn, force))
        > friends * odds * (full and 1.5 or 1)
end

---@param turn Turn
---@param force Unit[]
---@param guards Unit[]
---@param threat Threat?
local function lead(turn, force, guards, threat)
    local heart, kinds = Lists.heart(force), turn.kinds
    local unmet = threat and not threat.to_ally and threat.strength - kinds:strength(guards) or 0
    if phase == "retreat" then
        local home = Lists.distance(heart, turn.town.home) < STAGING_STEPS
        if home or turn.now - phase_began > RETREAT_SECONDS then
            enter(turn, "muster")
        end
    elseif unmet > kinds:strength(force) * RECALL_SHARE then
        enter(turn, "muster")
    elseif is_beaten(turn, force, heart) then
        if turn.orders.move(force, find_muster_point(turn)) then
            enter(turn, "retreat")
        end
    elseif phase == "approach" then
        approach(turn, force, heart)
    else
        Tactics.assault(turn, force, heart)
        local enough = #guards >= LEAST_REINFORCEMENT + #force // 8
        if enough and not threat and not turn.level.small_waves then
            enlist(guards)
        end
    end
end

---@param turn Turn
---@param threat Threat?
function Campaign.wage(turn, threat)
    local army = turn.town.army
    local force = Lists.filter(army, function(unit) return enlisted[unit.id] end)
    local guards = Lists.filter(army, function(unit) return not enlisted[unit.id] end)
    if #force > 0 then
        lead(turn, force, guards, threat)
    elseif phase ~= "muster" then
        enter(turn, "muster")
    end
    local serious = threat and threat.strength > turn.kinds:strength(guards) / 4
    if phase == "muster" and #force == 0 and not serious and ready_to_attack(turn, guards) then
        return set_out(turn, guards)
    end
    Census.withdraw(guards, Defence.repel(turn, threat, guards))
    muster(turn, guards)
end

return Campaign
