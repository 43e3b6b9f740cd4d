-- Finding a worker somewhere to gather a resource.

local Construction = require("economy.construction")
local Lists = require("brain.lists")

local Jobs = {}

local WORKERS_PER_FACE = 1.5
local SHORT_HAUL = 9
local FIRST_HAUL = 14
local LONG_HAUL = 30
local FARMLAND_TILES = 6
local HUNTERS_PER_ANIMAL = 3
--- In tiles of haul: a lone tree is soon gone, and is not worth a camp.
local SPARSE_PENALTY = 12
local SPARSE_AMOUNT = 330
local CROWDING_PENALTY = 3

---@param turn Turn
---@param source Point
---@param reach number
---@return integer
local function count_bound_for(turn, source, reach)
    local count = 0
    for _, unit in ipairs(turn.town.all_workers) do
        count = count + (unit.gathers and Lists.bound_for(unit, source, reach) and 1 or 0)
    end
    return count
end

--- Gives the order, and notes it so that the next worker of this turn finds the place taken.
---@param turn Turn
---@param worker Unit
---@param resource Resource
---@param source Point?
---@return boolean
local function send(turn, worker, resource, source)
    if not source or not turn.orders.gather(worker, source) then
        return false
    end
    worker.gathers, worker.goal_x, worker.goal_y = resource, source.x, source.y
    return true
end

---@param turn Turn
---@param resource Resource
---@param longest number Haul.
---@param crowded boolean Whether a full patch will do.
---@return Patch?
local function best_patch(turn, resource, longest, crowded)
    return (Lists.cheapest(turn.view.deposits(resource), function(patch)
        if patch.haul > longest or not turn.intel:safe(turn.view.rules, patch) then
            return nil
        end
        local excess = count_bound_for(turn, patch, 3) + 1 - patch.faces * WORKERS_PER_FACE
        local sparse = resource == "wood" and patch.amount < SPARSE_AMOUNT
        return (crowded or excess <= 0) and math.min(patch.haul, LONG_HAUL) + patch.walk / 4
            + math.max(excess, 0) * CROWDING_PENALTY + (sparse and SPARSE_PENALTY or 0)
    end))
end

---@param turn Turn
---@return Building[]
local function granaries(turn)
    return Lists.filter(turn.view.buildings, function(building)
        return turn.view.rules.buildings[building.kind].drop_off.food
    end)
end

---@param turn Turn
---@param worker Unit
---@return Building?
local function free_farm(turn, worker)
    local farm = turn.kinds.farm
    return farm and Lists.cheapest(turn.town.finished[farm.id], function(field)
        return not field.farmer and (field.crop > 0 or turn.purse:covers(farm.cost))
            and count_bound_for(turn, field, 1) == 0 and turn.intel:safe(turn.view.rules, field)
            and Lists.distance(field, worker)
    end)
end

---@param turn Turn
---@param longest number
---@return Unit?
local function best_game(turn, longest)
    local stores = granaries(turn)
    return (Lists.cheapest(turn.view.animals, function(animal)
        local kind = turn.view.rules.units[animal.kind]
        local _, haul = Lists.nearest(stores, animal)
        return kind.yields == "food" and kind.temper == "timid" and haul <= longest
            and turn.view.walk(animal) and count_bound_for(turn, animal, 4) < HUNTERS_PER_ANIMAL
            and turn.intel:safe(turn.view.rules, animal) and haul
    end))
end

---@param turn Turn
---@param worker Unit
---@return boolean
local function sow(turn, worker)
    local farm, view = turn.kinds.farm, turn.view
    if not farm then
        return false
    elseif not view.can(farm.id) or not turn.purse:covers(farm.cost) then
        -- A mill by the berries serves twice, and `Growth.build_camps` puts one there.
        if not best_patch(turn, "food", FIRST_HAUL, true) then
            Construction.ensure(turn, farm.needs_building)
        end
        turn.purse:save(farm.cost)
        return false
    end
    local best, least = nil, math.huge
    for _, store in ipairs(granaries(turn)) do
        local site = view.find_site(farm.id, store, FARMLAND_TILES)
        local cost = site and Lists.distance(site, store) + Lists.distance(site, view.home) / 10
            - view.rules.buildings[store.kind].size / 2
        if site and cost and cost < least and turn.intel:safe(view.rules, site) then
            best, least = site, cost
        end
    end
    if not best and #turn.town.sites < 2 and turn.kinds.camps.food then
        Construction.build(turn, turn.kinds.camps.food)
    end
    return best ~= nil and Construction.lay(turn, farm, best, { worker })
end

--- Puts a worker to a resource, if there is a good place for it.
---@param turn Turn
---@param worker Unit
---@param resource Resource
---@return boolean
function Jobs.assign(turn, worker, resource)
    if resource ~= "food" then
        return send(turn, worker, resource, best_patch(turn, resource, math.huge, true))
    end
    local mill = turn.kinds.camps.food
    local settled = mill and #turn.town.finished[mill.id] > 0
    local source = best_patch(turn, "food", settled and SHORT_HAUL or FIRST_HAUL, not settled)
        or free_farm(turn, worker)
        or best_game(turn, SHORT_HAUL)
    return send(turn, worker, "food", source) or sow(turn, worker)
end

--- Any food at all, for a worker with nothing better to do.
---@param turn Turn
---@param worker Unit
---@return boolean
function Jobs.forage(turn, worker)
    local source = best_patch(turn, "food", LONG_HAUL, true) or best_game(turn, LONG_HAUL)
    return send(turn, worker, "food", source)
end

return Jobs
