-- The army: it musters at home, gathers again short of the enemy, attacks, and retreats if beaten.

local Census = require("brain.census")
local Defence = require("war.defence")
local Lists = require("brain.lists")
local Muster = require("war.muster")
local Tactics = require("war.tactics")
local Targets = require("war.targets")

local Campaign = {}

local GATHERED_TILES = 8
local GATHERED_SHARE = 0.75
local STAGING_STEPS = 22
local LONGEST_APPROACH = 200
local SHORTEST_RETREAT = 8
local LONGEST_RETREAT = 45
local BATTLE_TILES = 20
local TOWN_TILES = 32
local LEAST_REINFORCEMENT = 4
--- The army turns for home when what its guards cannot meet is this much of its own strength.
local RECALL_SHARE = 0.35
local RECALL_SHARE_IN_A_SIEGE = 0.8

---@alias Phase "muster"|"approach"|"assault"|"retreat"

---@type Phase?
local phase
local phase_began = -math.huge
local waves = 0
--- By id: who is with the army, and who is on the way to it.
---@type table<integer, "force"|"joining">
local roster = {}
---@type Point?
local staging_point

---@param turn Turn
---@param new_phase Phase
local function enter(turn, new_phase)
    phase, phase_began = new_phase, turn.now
    roster = new_phase == "muster" and {} or roster
end

---@param units Unit[]
---@param role "force"|"joining"
local function enlist(units, role)
    for _, unit in ipairs(units) do
        roster[unit.id] = role
    end
end

--- Soldiers that it finds at the enemy's gates when it takes over a seat fight on.
---@param turn Turn
local function take_command(turn)
    local abroad = Lists.filter(turn.town.army, function(unit)
        return Lists.distance(unit, turn.intel.town) * 2 < Lists.distance(unit, turn.town.home)
    end)
    turn.orders.stance(turn.town.army, "aggressive")
    phase = "muster"
    if #abroad >= LEAST_REINFORCEMENT and Muster.may_attack(turn) then
        enlist(abroad, "force")
        enter(turn, "assault")
    end
end

---@param turn Turn
---@param guards Unit[]
local function set_out(turn, guards)
    local force, call = Muster.pick_force(turn, guards, waves), Muster.call_to_arms(turn)
    local objective = Targets.objective(turn, call or Lists.heart(force),
        Tactics.has_engines(turn, force))
    staging_point = turn.view.waypoint(objective, -STAGING_STEPS) or objective
    if turn.orders.attack_move(force, staging_point) then
        waves = waves + 1
        enlist(force, "force")
        enter(turn, "approach")
        if not call then
            Muster.tell_allies(turn, objective)
        end
    end
end

---@param turn Turn
---@param force Unit[]
---@param heart Point
local function approach(turn, force, heart)
    local arrived = Lists.within(force, staging_point or heart,
        GATHERED_TILES + math.sqrt(#force) / 2)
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
    local friends = turn.kinds:strength(Lists.within(force, heart, BATTLE_TILES))
        + turn.kinds:strength(Lists.within(turn.view.ally_units, heart, BATTLE_TILES))
    local desperate = turn.view.population >= turn.view.unit_limit - 8 or Targets.wonder(turn)
    return Targets.resistance(turn, heart, Tactics.has_engines(turn, force))
        > friends * odds * (desperate and 1.5 or 1)
end

--- Fresh soldiers set off in parties, and are under the army's orders once they are near it.
---@param turn Turn
---@param heart Point
---@param joining Unit[]
---@param spare Unit[]
local function reinforce(turn, heart, joining, spare)
    enlist(Lists.within(joining, heart, BATTLE_TILES), "force")
    if #spare >= LEAST_REINFORCEMENT and Tactics.march(turn, spare, heart, "attack_move") then
        enlist(spare, "joining")
        Census.withdraw(spare, spare)
    elseif turn.routine then
        Tactics.march(turn, Lists.filter(joining, function(unit)
            return roster[unit.id] == "joining" and not unit.fighting
                and not Lists.bound_for(unit, heart, BATTLE_TILES)
        end), heart, "attack_move")
    end
end

---@param turn Turn
---@param groups table<string, Unit[]>
---@param threat Threat?
local function lead(turn, groups, threat)
    local force, guards, kinds = groups.force, groups.guards, turn.kinds
    local heart, elapsed = Lists.heart(force), turn.now - phase_began
    -- It does not turn back for an outpost, or for an enemy that it is about to meet anyway.
    local unmet = threat and not threat.to_ally
        and Lists.distance(threat, turn.town.home) < TOWN_TILES
        and Lists.distance(threat, heart) > BATTLE_TILES
        and threat.strength - kinds:strength(guards) or 0
    local besieging = Lists.distance(heart, turn.intel.town) < BATTLE_TILES
    if phase == "retreat" then
        local clear = #Lists.within(turn.intel.soldiers, heart, 10) == 0
            and #turn.intel:forts_covering(turn.view.rules, heart) == 0
        if clear and elapsed > SHORTEST_RETREAT or elapsed > LONGEST_RETREAT
            or Lists.distance(heart, turn.town.home) < STAGING_STEPS then
            enter(turn, "muster")
        end
    elseif unmet > 0 and not Targets.wonder(turn) and unmet
        > kinds:strength(force) * (besieging and RECALL_SHARE_IN_A_SIEGE or RECALL_SHARE) then
        enter(turn, "muster")
    elseif is_beaten(turn, force, heart) then
        if Tactics.march(turn, force, Muster.point(turn), "move") then
            roster = {}
            enlist(force, "force")
            enter(turn, "retreat")
        end
    elseif phase == "approach" then
        approach(turn, force, heart)
    else
        Tactics.assault(turn, force, heart)
        reinforce(turn, heart, groups.joining, (threat or turn.level.small_waves) and {} or guards)
    end
end

---@param turn Turn
---@param threat Threat?
function Campaign.wage(turn, threat)
    if not phase then
        take_command(turn)
    end
    local army, groups = turn.town.army, { force = {}, joining = {}, guards = {} }
    for index = 1, #army do
        local group = groups[roster[army[index].id] or "guards"]
        group[#group + 1] = army[index]
    end
    local guards = groups.guards
    if #groups.force > 0 then
        lead(turn, groups, threat)
    elseif phase ~= "muster" then
        enter(turn, "muster")
    elseif turn.routine and not (threat and threat.strength > turn.kinds:strength(guards) / 4)
        and Muster.ready(turn, guards, waves, phase_began) then
        return set_out(turn, guards)
    end
    Census.withdraw(guards, Defence.repel(turn, threat, guards))
    Muster.gather(turn, guards)
end

return Campaign
