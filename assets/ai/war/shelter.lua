-- Gets workers and kings out of harm's way, and workers back to work.

local Census = require("brain.census")
local Lists = require("brain.lists")

local Shelter = {}

local DANGER_TILES = 7
local GUARD_TILES = 9
local CLEAR_TILES = 10
local FARTHEST_REFUGE = 32
local CALM_SECONDS = 4
--- Workers carry on beside less than this, unless it hurts them.
local NUISANCE = 100

---@type table<integer, number> When each refuge last had enemies near.
local beset_at = {}

---@param turn Turn
---@return Building[]
local function find_refuges(turn)
    return Lists.filter(turn.view.buildings, function(building)
        return building.finished and turn.view.rules.buildings[building.kind].garrison > 0
    end)
end

---@param turn Turn
---@param refuge Building
---@return boolean
local function has_room(turn, refuge)
    return refuge.sheltered < turn.view.rules.buildings[refuge.kind].garrison
end

---@param turn Turn
---@param worker Unit
---@return Point? danger
local function danger_to(turn, worker)
    local raiders = Lists.within(turn.intel.soldiers, worker, DANGER_TILES)
    if #raiders == 0 then
        local shot = worker.hp < worker.max_hp
        return shot and turn.intel:forts_covering(turn.view.rules, worker, 0)[1] or nil
    end
    local strength = turn.kinds:strength(raiders)
    local hurt = worker.hp < worker.max_hp * 0.7 and Lists.within(raiders, worker, 3)[1]
    local guards = turn.kinds:strength(Lists.within(turn.town.army, worker, GUARD_TILES))
    return hurt or strength > NUISANCE and strength > guards * 0.8 and raiders[1] or nil
end

---@param turn Turn
---@param refuges Building[]
local function evacuate(turn, refuges)
    local parties, fleeing, from = {}, {}, nil
    local running = Lists.filter(turn.town.workers, function(worker)
        return worker.order == "garrison"
    end)
    for _, worker in ipairs(turn.town.workers) do
        local danger = worker.order ~= "garrison" and danger_to(turn, worker)
        if danger then
            local refuge = Lists.cheapest(refuges, function(refuge)
                local away = Lists.distance(refuge, worker)
                return has_room(turn, refuge) and away < FARTHEST_REFUGE and away
            end)
            if refuge then
                refuge.sheltered = refuge.sheltered + 1
                parties[refuge] = parties[refuge] or {}
                table.insert(parties[refuge], worker)
            elseif worker.order ~= "move" then
                fleeing[#fleeing + 1], from = worker, danger
            end
            running[#running + 1] = worker
        end
    end
    for _, refuge in ipairs(refuges) do
        if parties[refuge] then
            turn.orders.garrison(parties[refuge], refuge)
        end
    end
    if from then
        turn.orders.move(fleeing, Lists.towards(Lists.heart(fleeing), from, -14))
    end
    Census.withdraw(turn.town.workers, running)
end

---@param turn Turn
---@param refuges Building[]
---@param soldiers_too boolean
local function release(turn, refuges, soldiers_too)
    local calm, all_calm = {}, true
    for _, refuge in ipairs(refuges) do
        if Lists.within(turn.intel.soldiers, refuge, CLEAR_TILES)[1] then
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

---@param turn Turn
---@param refuges Building[]
local function guard_kings(turn, refuges)
    for _, king in ipairs(turn.town.kings) do
        local refuge = Lists.cheapest(refuges, function(refuge)
            return (has_room(turn, refuge) or king.inside == refuge.id) and -refuge.hp
        end)
        if refuge and not king.inside and king.order ~= "garrison" then
            turn.orders.garrison(king, refuge)
        end
    end
end

---@param turn Turn
---@param commands_soldiers boolean If not, those in buildings stay where they were put.
function Shelter.protect(turn, commands_soldiers)
    local refuges = find_refuges(turn)
    guard_kings(turn, refuges)
    release(turn, refuges, commands_soldiers)
    if turn.now >= turn.view.treaty_ends then
        evacuate(turn, refuges)
    end
end

return Shelter
