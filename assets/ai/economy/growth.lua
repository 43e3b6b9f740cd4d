-- Workers, houses, camps and the great buildings.

local Construction = require("economy.construction")
local Jobs = require("economy.jobs")
local Lists = require("brain.lists")
local Pace = require("brain.pace")
local RESOURCES = require("brain.purse").RESOURCES

local Growth = {}

local WORKERS_SHARE_OF_LIMIT = 0.48
local NEARLY_DONE = 0.75
local TOLERABLE_HAUL = 4.5
local WORTH_A_CAMP = 300
local FAR_WORKERS_FOR_A_CAMP = 3
local SECOND_CENTRE_WORKERS = 22
local CENTRES_APART = 12

---@type table<integer, number> When each town centre was last seen at work.
local busy_at = {}
---@type {resource: string, near: Point}?
local wanted_camp
local camps_due = Pace.every(9)

--- How many workers the bot means to have.
---@param turn Turn
---@return number
function Growth.worker_goal(turn)
    return math.min(turn.level.workers, math.ceil(turn.view.unit_limit * WORKERS_SHARE_OF_LIMIT))
end

---@param turn Turn
function Growth.keep_a_centre(turn)
    local centre = turn.kinds.centre
    if centre and turn.town.count[centre.id] == 0 and #turn.town.workers > 0 then
        Construction.build(turn, centre, Lists.heart(turn.town.workers))
    end
end

---@param turn Turn
function Growth.train_workers(turn)
    local worker, view, pause = turn.kinds.worker, turn.view, turn.level.worker_pause
    if not worker or view.population >= view.unit_limit then
        return
    end
    for _, centre in ipairs(turn.town.centres) do
        local jobs = #centre.queue
        busy_at[centre.id] = jobs > 0 and turn.now or busy_at[centre.id]
        local ready = jobs == 0 and turn.now - (busy_at[centre.id] or -pause) >= pause
            or pause == 0 and jobs == 1 and centre.progress > NEARLY_DONE
        if turn.town.count[worker.id] < Growth.worker_goal(turn) then
            if not ready then
                turn.purse:save(worker.cost)
            elseif turn.purse:buy(worker, centre, turn.orders.train) then
                turn.town.count[worker.id] = turn.town.count[worker.id] + 1
            end
        end
    end
end

---@param turn Turn
function Growth.build_houses(turn)
    local view, house = turn.view, turn.kinds.house
    local housing, margin = view.housing, 1
    if not house or housing >= view.unit_limit then
        return
    end
    housing = housing + house.housing * (turn.town.count[house.id] - #turn.town.finished[house.id])
    local buildings, units = turn.town.buildings, view.rules.units
    for index = 1, #buildings do
        local job = buildings[index].queue[1]
        margin = job and units[job] and margin + 1.7 or margin
    end
    if housing < view.unit_limit and housing - view.population <= margin then
        Construction.build(turn, house)
    end
end

--- A rich spot from which workers have far to carry a resource.
---@param turn Turn
---@param resource string
---@return Point?
local function find_long_haul(turn, resource)
    local view = turn.view
    local gatherers = Lists.filter(turn.town.workers, function(worker)
        return worker.gathers == resource and not worker.target
    end)
    if #gatherers == 0 or not turn.kinds.camps[resource] then
        return nil
    end
    local patches = Jobs.patches(turn, resource)
    return (Lists.cheapest(patches, function(patch)
        local here = patch.haul > TOLERABLE_HAUL and Jobs.count_at(turn, resource, patch) or 0
        local enough = math.min(#gatherers, FAR_WORKERS_FOR_A_CAMP - patch.haul // 6)
        return here > 0 and here >= enough and -here * patch.haul
    end, function(patch)
        local amount = 0
        for _, neighbour in ipairs(Lists.within(patches, patch, 4)) do
            amount = amount + neighbour.amount
        end
        local site = amount > WORTH_A_CAMP
            and view.find_site(turn.kinds.camps[resource].id, patch, 6, resource)
        return site and Lists.distance(site, patch) < patch.haul - 1.5
    end))
end

---@param turn Turn
function Growth.build_camps(turn)
    if camps_due(turn.now) then
        wanted_camp = nil
        for _, resource in ipairs(RESOURCES) do
            -- Wood comes first, since camps are made of it.
            local near = (not wanted_camp or resource == "wood") and find_long_haul(turn, resource)
            wanted_camp = near and { resource = resource, near = near } or wanted_camp
        end
    end
    local camp = wanted_camp and turn.kinds.camps[wanted_camp.resource]
    if wanted_camp and camp and turn.town.count[camp.id] == #turn.town.finished[camp.id]
        and Construction.build(turn, camp, wanted_camp.near, wanted_camp.resource) then
        wanted_camp = nil
    end
end

--- By gold or wood, clear of the other centres.
---@param turn Turn
---@return Point?
local function place_for_centre(turn)
    for _, resource in ipairs({ "gold", "wood" }) do
        local patch = Lists.cheapest(Jobs.patches(turn, resource), function(patch)
            local _, apart = Lists.nearest(turn.town.centres, patch)
            return apart > CENTRES_APART and apart < 2.2 * CENTRES_APART
                and turn.intel:safe(turn.view.rules, patch) and patch.walk
        end)
        if patch then
            return patch
        end
    end
    return turn.town.home
end

--- More town centres, then a castle, then a wonder if that can win.
---@param turn Turn
function Growth.expand(turn)
    local view, town, kinds, level = turn.view, turn.town, turn.kinds, turn.level
    local centre, fort, wonder = kinds.centre, kinds.fort, kinds.wonder
    local goal = Growth.worker_goal(turn)
    if view.age < 2 and not (kinds.next_age and town.count[kinds.next_age.id] > 0) then
        return
    elseif centre and town.count[centre.id] < level.centres
        and town.worker_count >= SECOND_CENTRE_WORKERS and town.worker_count < goal - 10 then
        local affordable = turn.purse:covers(centre.cost)
        Construction.build(turn, centre, affordable and place_for_centre(turn) or nil)
    elseif town.worker_count < goal * 0.85 or not level.fortifies then
        return
    elseif fort and town.count[fort.id] == 0 and (view.age > 2 or #town.army >= goal / 3
        or view.stock.stone >= fort.cost.stone) then
        Construction.build(turn, fort, Lists.towards(town.home, turn.intel.town, 10))
    elseif wonder and view.victory == "wonder" and town.count[wonder.id] == 0 then
        Construction.build(turn, wonder)
    end
end

return Growth
