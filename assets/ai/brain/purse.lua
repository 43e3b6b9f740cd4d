-- One turn's spending. What is saved for one thing is not there for those that come after it.

---@class Purse
---@field left Amounts Below zero where more is wanted than is in stock.
---@field allowance number The most that may be spent, of all resources together.
local Purse = {}
Purse.__index = Purse

Purse.RESOURCES = { "food", "wood", "gold", "stone" }
local RESOURCES = Purse.RESOURCES

---@param amounts Amounts
---@return number
function Purse.total(amounts)
    return amounts.food + amounts.wood + amounts.gold + amounts.stone
end

---@param stock Amounts
---@return Purse
function Purse.new(stock)
    local left = { food = stock.food, wood = stock.wood, gold = stock.gold, stone = stock.stone }
    return setmetatable({ left = left, allowance = math.huge }, Purse)
end

---@param cost Amounts
---@param times number?
---@return boolean
function Purse:covers(cost, times)
    for index = 1, #RESOURCES do
        local amount = cost[RESOURCES[index]]
        if amount > 0 and amount * (times or 1) > self.left[RESOURCES[index]] then
            return false
        end
    end
    return Purse.total(cost) <= self.allowance
end

--- Sets the cost aside, whether or not it is all there yet.
---@param cost Amounts
function Purse:save(cost)
    for _, resource in ipairs(RESOURCES) do
        self.left[resource] = self.left[resource] - cost[resource]
    end
end

---@param cost Amounts
function Purse:pay(cost)
    self:save(cost)
    self.allowance = self.allowance - Purse.total(cost)
end

--- Has a building train or research something, or else saves for it.
---@param offer Offer
---@param building Building
---@param give fun(building: Building, id: string): boolean
---@return boolean bought
function Purse:buy(offer, building, give)
    if self:covers(offer.cost) and give(building, offer.id) then
        self:pay(offer.cost)
        table.insert(building.queue, offer.id)
        return true
    end
    self:save(offer.cost)
    return false
end

return Purse
