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
local PATCHES = 24
--- A patch is the deposits in one square of a grid this wide.
local PATCH_TILES = 6
local ROW = 1024

---@class Ledger One turn's knowledge of who works where.
---@field turn Turn
---@field patches table<string, Patch[]> By resource.
---@field blocks table<string, table<number, integer>> By resource: how many work in each block.
---@field targets table<integer, integer> How many are after each farm and animal.
---@field granaries Building[]?

---@type Ledger?
local latest

---@param ledger Ledger
---@param resource Resource
---@param x number
---@param y number
---@param target integer?
local function book(ledger, resource, x, y, target)
    local counts = target and ledger.targets or ledger.blocks[resource]
    local key = target or x // PATCH_TILES + y // PATCH_TILES * ROW
    counts[key] = (counts[key] or 0) + 1
end

---@param turn Turn
---@return Ledger
local function ledger_of(turn)
    if not latest or latest.turn ~= turn then
        local blocks = { food = {}, wood = {}, gold = {}, stone = {} }
        latest = { turn = turn, patches = {}, blocks = blocks, targets = {} }
        local workers = turn.town.all_workers
        for index = 1, #workers do
            local worker = workers[index]
            if worker.gathers then
                book(latest, worker.gathers, worker.goal_x, worker.goal_y, worker.target)
            end
        end
    end
    return latest
end

---@param turn Turn
---@param resource string
---@return Patch[]
function Jobs.patches(turn, resource)
    local patches = ledger_of(turn).patches
    patches[resource] = patches[resource] or turn.view.deposits(resource, PATCHES)
    return patches[resource]
end

--- How many workers are at a patch or bound for it.
---@param turn Turn
---@param resource string
---@param patch Patch
---@return integer
function Jobs.count_at(turn, resource, patch)
    local block = patch.x // PATCH_TILES + patch.y // PATCH_TILES * ROW
    return ledger_of(turn).blocks[resource][block] or 0
end

---@param turn Turn
---@return fun(point: Point): boolean
local function is_safe(turn)
    return function(point) return turn.intel:safe(turn.view.rules, point) end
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
    book(ledger_of(turn), resource, source.x, source.y, (source --[[@as Entity]]).id)
    worker.gathers = resource
    return true
end

---@param turn Turn
---@param resource Resource
---@param longest number Haul.
---@param crowded boolean Whether a full patch will do.
---@return Patch?
local function best_patch(turn, resource, longest, crowded)
    return (Lists.cheapest(Jobs.patches(turn, resource), function(patch)
        if patch.haul > longest then
            return nil
        end
        local excess = Jobs.count_at(turn, resource, patch) + 1 - patch.faces * WORKERS_PER_FACE
        local sparse = resource == "wood" and patch.amount < SPARSE_AMOUNT
        return (crowded or excess <= 0) and math.min(patch.haul, LONG_HAUL) + patch.walk / 4
            + (excess > 0 and excess * CROWDING_PENALTY or 0) + (sparse and SPARSE_PENALTY or 0)
    end, is_safe(turn)))
end

---@param turn Turn
---@return Building[]
local function granaries(turn)
    local ledger, kinds = ledger_of(turn), turn.view.rules.buildings
    ledger.granaries = ledger.granaries or Lists.filter(turn.town.buildings, function(building)
        return kinds[building.kind].drop_off.food
    end)
    return ledger.granaries
end

---@param turn Turn
---@param worker Unit
---@return Building?
local function free_farm(turn, worker)
    local farm, taken = turn.kinds.farm, ledger_of(turn).targets
    return farm and Lists.cheapest(turn.town.finished[farm.id], function(field)
        return not field.farmer and not taken[field.id]
            and (field.crop > 0 or turn.purse:covers(farm.cost)) and Lists.distance(field, worker)
    end, is_safe(turn))
end

---@param turn Turn
---@param longest number
---@return Unit?
local function best_game(turn, longest)
    local stores, hunters = granaries(turn), ledger_of(turn).targets
    return (Lists.cheapest(turn.view.animals, function(animal)
        local kind = turn.view.rules.units[animal.kind]
        local _, haul = Lists.nearest(stores, animal)
        return kind.yields == "food" and kind.temper == "timid" and haul <= longest
            and (hunters[animal.id] or 0) < HUNTERS_PER_ANIMAL and turn.view.walk(animal) and haul
    end, is_safe(turn)))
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
