-- Holds a bot to so many orders a minute, as hands would.

---@class Pace
---@field spare number Orders that may be given now.
---@field burst number The most that can be saved up.
---@field private per_second number
---@field private counted_at number
---@field private limited Orders?
local Pace = {}
Pace.__index = Pace

local BURST_SHARE = 0.15

---@param orders_per_minute integer
---@return Pace
function Pace.new(orders_per_minute)
    local burst = orders_per_minute * BURST_SHARE
    local per_second = (orders_per_minute - burst) / 60
    local pace = { spare = burst, burst = burst, per_second = per_second, counted_at = 0 }
    return setmetatable(pace, Pace)
end

--- The same orders, but they return false once the bot's hands are full.
---@param orders Orders
---@param now number
---@return Orders
function Pace:limit(orders, now)
    self.spare = math.min(self.burst, self.spare + (now - self.counted_at) * self.per_second)
    self.counted_at = now
    if not self.limited then
        local limited = {}
        for name, give in pairs(orders) do
            limited[name] = function(...)
                local given = self.spare >= 1 and give(...)
                self.spare = self.spare - (given and 1 or 0)
                return given
            end
        end
        self.limited = limited
    end
    return self.limited
end

--- Whether there is time for niceties.
---@return boolean
function Pace:at_ease()
    return self.spare >= self.burst / 2
end

--- A function of the time that is true at most once in so many seconds.
---@param seconds number
---@return fun(now: number): boolean
function Pace.every(seconds)
    local due = 0
    return function(now)
        if now < due then
            return false
        end
        due = now + seconds
        return true
    end
end

return Pace
