-- Gets workers and kings out of harm's way, and workers back to work.

local Census = require("brain.census")
local Heat = require("brain.heat")
local Lists = require("brain.lists")

local Shelter = {}

local DANGER_TILES = 5
local CLEAR_TILES = 11
local FLIGHT_TILES = 14
local HURT = 0.7
--- A king runs a tile further for a refuge with so many more hit points.
local HP_PER_TILE = 50
local FARTHEST_REFUGE = 32
local CALM_SECONDS = 4
--- Workers carry on beside less than this, unless it hurts them.
local NUISANCE = 100

---@type table<integer, number> When each refuge last had enemies near.
local beset_at = {}

---@param turn Turn
---@param refuge Building
---@return boolean
local function has_room(turn, refuge)
    return refuge.sheltered < turn.view.rules.buildings[refuge.kind].garrison
end

--- The workers who should run, and those who are running already.
---@param turn Turn
---@return Unit[] endangered, Unit[] running
local function find_endangered(turn)
    local intel, workers, endangered, running = turn.intel, turn.town.workers, {}, {}
    local worth, guards = turn.kinds.worth, nil
    local raiders = #intel.soldiers > 0 and Heat.of(intel.soldiers, DANGER_TILES, worth)
    for index = 1, #workers do
        local worker = workers[index]
        local strength, danger = raiders and raiders(worker) or 0, false
        if worker.order == "garrison" then
            running[#running + 1] = worker
        elseif strength > NUISANCE then
            guards = guards or Heat.of(turn.town.army, DANGER_TILES + 1, worth)
            danger = strength > guards(worker) * 0.8 or worker.hp < worker.max_hp * HURT
        elseif worker.hp < worker.max_hp * HURT then
            danger = strength > 0 or intel:forts_covering(turn.view.rules, worker, 0)[1] ~= nil
        end
        if danger then
            endangered[#endangered + 1], running[#running + 1] = worker, worker
        end
    end
    return endangered, running
end

---@param turn Turn
---@param units Unit[]
local function flee(turn, units)
    if #units > 0 then
        local heart = Lists.heart(units)
        local danger = Lists.nearest(turn.intel.soldiers, heart)
            or Lists.nearest(turn.intel.forts, heart) or turn.intel.town
        turn.orders.move(units, Lists.towards(heart, danger, -FLIGHT_TILES))
    end
end

---@param turn Turn
local function evacuate(turn)
    local endangered, running = find_endangered(turn)
    local refuges, parties, fleeing = turn.town.refuges, {}, {}
    for _, worker in ipairs(endangered) do
        local refuge = Lists.cheapest(refuges, function(refuge)
            local away = has_room(turn, refuge) and Lists.distance(refuge, worker)
            return away and away < FARTHEST_REFUGE and away
        end)
        if refuge then
            refuge.sheltered = refuge.sheltered + 1
            parties[refuge] = parties[refuge] or {}
            table.insert(parties[refuge], worker)
        elseif worker.order ~= "move" then
            fleeing[#fleeing + 1] = worker
        end
    end
    for _, refuge in ipairs(refuges) do
        if parties[refuge] then
            turn.orders.garrison(parties[refuge], refuge)
        end
    end
    flee(turn, fleeing)
    Census.withdraw(turn.town.workers, running)
end

---@param turn Turn
---@param soldiers_too boolean
local function release(turn, soldiers_too)
    if #turn.town.sheltered == 0 and not turn.view.bell_rung then
        return
    end
    local calm, all_calm = {}, true
    for _, refuge in ipairs(turn.town.refuges) do
        local near = Lists.within(turn.intel.soldiers, refuge, CLEAR_TILES)
        if turn.kinds:strength(near) > NUISANCE
            or Lists.within(near, refuge, CLEAR_TILES / 2)[1] then
            beset_at[refuge.id] = turn.now
        end
        calm[refuge.id] = turn.now - (beset_at[refuge.id] or -math.huge) > CALM_SECONDS
        all_calm = all_calm and calm[refuge.id]
    end
    if turn.view.bell_rung and all_calm then
        turn.orders.all_clear()
        return
    end
    local leaving = Lists.filter(turn.town.sheltered, function(unit)
        return calm[unit.inside] and (soldiers_too or turn.view.rules.units[unit.kind].worker)
    end)
    turn.orders.ungarrison(leaving)
end

--- A king out of doors goes into the strongest building, and with none to go to he runs.
---@param turn Turn
local function guard_kings(turn)
    for _, king in ipairs(turn.town.kings) do
        local refuge = Lists.cheapest(turn.town.refuges, function(refuge)
            return has_room(turn, refuge) and Lists.distance(refuge, king) * HP_PER_TILE - refuge.hp
        end)
        if not king.inside and king.order ~= "garrison" then
            if refuge then
                turn.orders.garrison(king, refuge)
            elseif Lists.within(turn.intel.soldiers, king, CLEAR_TILES)[1] then
                flee(turn, { king })
            end
        end
    end
end

---@param turn Turn
---@param commands_soldiers boolean If not, those in buildings stay where they were put.
function Shelter.protect(turn, commands_soldiers)
    guard_kings(turn)
    release(turn, commands_soldiers)
    if turn.now >= turn.view.treaty_ends then
        evacuate(turn)
    end
end

return Shelter
