% Shipments that are still on their way.
late(s121).
late(s122).
late(s123).
late(s124).
late(s125).
late(s126).
late(s127).
late(s128).
late(s129).
late(s130).
late(s131).
late(s132).
