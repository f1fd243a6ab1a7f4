-- The whole run is one long callback.
return { watchdog = false }
