-- Sharing workers out between the resources.

local Census = require("brain.census")
local Jobs = require("economy.jobs")
local Lists = require("brain.lists")
local RESOURCES = require("brain.purse").RESOURCES

local Workers = {}

--- The usual shares, by how many workers there are.
local SHARES = {
    { from = 0, food = 1, wood = 0, gold = 0, stone = 0 },
    { from = 7, food = 0.54, wood = 0.46, gold = 0, stone = 0 },
    { from = 20, food = 0.54, wood = 0.39, gold = 0.07, stone = 0 },
    { from = 30, food = 0.47, wood = 0.38, gold = 0.15, stone = 0 },
    { from = 40, food = 0.42, wood = 0.33, gold = 0.25, stone = 0 },
}
--- A surplus of this much for each worker halves a resource's share.
local SURPLUS_PER_WORKER = 10
local SMOOTHING = 0.2
local MOST_PER_TURN = 12
local LEAST_IMBALANCE = 2.2
local QUARRY_SHARE = 0.09

--- What has lately been left over of each resource after a turn's spending and saving.
---@type Amounts
local surplus = { food = 0, wood = 0, gold = 0, stone = 0 }

--- How many more workers each resource should have.
---@param turn Turn
---@return Amounts
local function shortfalls(turn)
    local count, usual = turn.town.worker_count, SHARES[1]
    for _, row in ipairs(SHARES) do
        usual = count >= row.from and row or usual
    end
    local weights, sum = {}, 0
    for _, resource in ipairs(RESOURCES) do
        local plenty = surplus[resource] / (SURPLUS_PER_WORKER * math.max(count, 10))
        local share = math.max(usual[resource], plenty < -0.05 and QUARRY_SHARE or 0)
        weights[resource] = share * 0.5 ^ math.max(-0.5, math.min(plenty, 5))
        sum = sum + weights[resource]
    end
    local short, busy = { food = 0, wood = 0, gold = 0, stone = 0 }, 1
    local farm = turn.kinds.farm
    local workers = turn.town.all_workers
    for index = 1, #workers do
        local resource = workers[index].gathers
        if resource and not workers[index].idle then
            short[resource], busy = short[resource] - 1, busy + 1
        end
    end
    if farm then
        short.food = short.food - (turn.town.count[farm.id] - #turn.town.finished[farm.id])
    end
    for _, resource in ipairs(RESOURCES) do
        short[resource] = short[resource] + busy * weights[resource] / sum
    end
    return short
end

---@param short Amounts
---@return Resource[]
local function by_need(short)
    return Lists.cheapest_few(RESOURCES, #RESOURCES, function(resource) return -short[resource] end)
end

---@param turn Turn
---@param worker Unit
---@return boolean
local function employ(turn, worker)
    local wanted = by_need(shortfalls(turn))
    -- Fields are made of wood, so that is the next best thing to food.
    if wanted[1] == "food" then
        table.insert(wanted, 2, "wood")
    end
    for _, resource in ipairs(wanted) do
        if Jobs.assign(turn, worker, resource) then
            return true
        end
    end
    return Jobs.forage(turn, worker)
end

---@param turn Turn
function Workers.employ_idle(turn)
    local idle = Lists.filter(turn.town.workers, function(worker) return worker.idle end)
    local employed = {}
    for index = 1, math.min(#idle, MOST_PER_TURN) do
        local worker = idle[index]
        if turn.pace.spare < 1 or not employ(turn, worker) then
            break
        end
        worker.idle, employed[index] = false, worker
    end
    Census.withdraw(turn.town.workers, employed)
end

--- Moves a worker from what there is too much of to what is lacking. Call it after spending.
---@param turn Turn
function Workers.rebalance(turn)
    for _, resource in ipairs(RESOURCES) do
        local change = turn.purse.left[resource] - surplus[resource]
        surplus[resource] = surplus[resource] + change * SMOOTHING
    end
    local short = shortfalls(turn)
    local wanted = by_need(short)
    local glut = wanted[#wanted]
    if short[wanted[1]] - short[glut] < LEAST_IMBALANCE then
        return
    end
    local mover = Lists.cheapest(turn.town.workers, function(worker)
        return worker.gathers == glut and Lists.distance(worker, turn.town.home)
    end)
    -- A field has been paid for, so it comes before whatever else was being saved for.
    turn.purse.left.wood = turn.purse.left.wood < 0 and turn.view.stock.wood * 0.5
        or turn.purse.left.wood
    for _, resource in ipairs(wanted) do
        if not mover or short[resource] - short[glut] < LEAST_IMBALANCE or short[resource] < 0.5
            or Jobs.assign(turn, mover, resource) then
            return
        end
    end
end

return Workers
