-- Gives no orders at all.

function think() end
