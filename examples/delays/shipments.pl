% What each shipment carries, and the legs of its journey.

:- discontiguous carries/2, leg/2, travels_by/2, arrives/2, spare_hours/2.

carries(s1, bicycles).
leg(s1, s1a). travels_by(s1a, rail). arrives(s1a, hamburg). spare_hours(s1a, 24).
leg(s1, s1b). travels_by(s1b, sea). arrives(s1b, genoa). spare_hours(s1b, 3).

carries(s2, books). carries(s2, cheese).
leg(s2, s2a). travels_by(s2a, sea). arrives(s2a, antwerp). spare_hours(s2a, 1).
leg(s2, s2b). travels_by(s2b, road). arrives(s2b, ghent). spare_hours(s2b, 5).

carries(s3, cheese). carries(s3, timber).
leg(s3, s3a). travels_by(s3a, rail). arrives(s3a, antwerp). spare_hours(s3a, 2).
leg(s3, s3b). travels_by(s3b, road). arrives(s3b, milan). spare_hours(s3b, 8).
leg(s3, s3c). travels_by(s3c, rail). arrives(s3c, leipzig). spare_hours(s3c, 3).

carries(s4, batteries). carries(s4, cheese).
leg(s4, s4a). travels_by(s4a, road). arrives(s4a, milan). spare_hours(s4a, 3).
leg(s4, s4b). travels_by(s4b, road). arrives(s4b, leipzig). spare_hours(s4b, 3).

carries(s5, books).
leg(s5, s5a). travels_by(s5a, road). arrives(s5a, ghent). spare_hours(s5a, 6).
leg(s5, s5b). travels_by(s5b, road). arrives(s5b, genoa). spare_hours(s5b, 3).
leg(s5, s5c). travels_by(s5c, road). arrives(s5c, milan). spare_hours(s5c, 3).

carries(s6, paint).
leg(s6, s6a). travels_by(s6a, rail). arrives(s6a, hamburg). spare_hours(s6a, 12).
leg(s6, s6b). travels_by(s6b, sea). arrives(s6b, marseille). spare_hours(s6b, 10).
leg(s6, s6c). travels_by(s6c, road). arrives(s6c, milan). spare_hours(s6c, 24).

carries(s7, paint).
leg(s7, s7a). travels_by(s7a, rail). arrives(s7a, milan). spare_hours(s7a, 3).
leg(s7, s7b). travels_by(s7b, road). arrives(s7b, antwerp). spare_hours(s7b, 6).

carries(s8, timber).
leg(s8, s8a). travels_by(s8a, road). arrives(s8a, ghent). spare_hours(s8a, 24).
leg(s8, s8b). travels_by(s8b, road). arrives(s8b, lyon). spare_hours(s8b, 8).
leg(s8, s8c). travels_by(s8c, road). arrives(s8c, gdansk). spare_hours(s8c, 12).

carries(s9, solvent). carries(s9, books).
leg(s9, s9a). travels_by(s9a, road). arrives(s9a, hamburg). spare_hours(s9a, 4).
leg(s9, s9b). travels_by(s9b, rail). arrives(s9b, gdansk). spare_hours(s9b, 1).

carries(s10, batteries).
leg(s10, s10a). travels_by(s10a, road). arrives(s10a, lyon). spare_hours(s10a, 24).
leg(s10, s10b). travels_by(s10b, road). arrives(s10b, gdansk). spare_hours(s10b, 3).

carries(s11, cheese).
leg(s11, s11a). travels_by(s11a, road). arrives(s11a, lyon). spare_hours(s11a, 5).

carries(s12, paint). carries(s12, bicycles).
leg(s12, s12a). travels_by(s12a, road). arrives(s12a, gdansk). spare_hours(s12a, 1).
leg(s12, s12b). travels_by(s12b, road). arrives(s12b, rotterdam). spare_hours(s12b, 12).
leg(s12, s12c). travels_by(s12c, sea). arrives(s12c, marseille). spare_hours(s12c, 4).

carries(s13, paint). carries(s13, bicycles).
leg(s13, s13a). travels_by(s13a, road). arrives(s13a, lyon). spare_hours(s13a, 1).
leg(s13, s13b). travels_by(s13b, road). arrives(s13b, gdansk). spare_hours(s13b, 8).

carries(s14, batteries).
leg(s14, s14a). travels_by(s14a, road). arrives(s14a, rotterdam). spare_hours(s14a, 4).
leg(s14, s14b). travels_by(s14b, road). arrives(s14b, genoa). spare_hours(s14b, 3).
leg(s14, s14c). travels_by(s14c, sea). arrives(s14c, gdansk). spare_hours(s14c, 24).

carries(s15, batteries).
leg(s15, s15a). travels_by(s15a, road). arrives(s15a, hamburg). spare_hours(s15a, 8).

carries(s16, bicycles).
leg(s16, s16a). travels_by(s16a, road). arrives(s16a, rotterdam). spare_hours(s16a, 18).
leg(s16, s16b). travels_by(s16b, sea). arrives(s16b, antwerp). spare_hours(s16b, 3).
leg(s16, s16c). travels_by(s16c, sea). arrives(s16c, gdansk). spare_hours(s16c, 3).

carries(s17, flowers).
leg(s17, s17a). travels_by(s17a, sea). arrives(s17a, genoa). spare_hours(s17a, 5).
leg(s17, s17b). travels_by(s17b, sea). arrives(s17b, marseille). spare_hours(s17b, 5).

carries(s18, books).
leg(s18, s18a). travels_by(s18a, road). arrives(s18a, lyon). spare_hours(s18a, 8).
leg(s18, s18b). travels_by(s18b, rail). arrives(s18b, antwerp). spare_hours(s18b, 2).

carries(s19, batteries).
leg(s19, s19a). travels_by(s19a, road). arrives(s19a, lyon). spare_hours(s19a, 10).
leg(s19, s19b). travels_by(s19b, road). arrives(s19b, rotterdam). spare_hours(s19b, 24).
leg(s19, s19c). travels_by(s19c, sea). arrives(s19c, antwerp). spare_hours(s19c, 6).

carries(s20, timber). carries(s20, solvent).
leg(s20, s20a). travels_by(s20a, sea). arrives(s20a, hamburg). spare_hours(s20a, 5).

carries(s21, paint).
leg(s21, s21a). travels_by(s21a, rail). arrives(s21a, hamburg). spare_hours(s21a, 8).
leg(s21, s21b). travels_by(s21b, road). arrives(s21b, ghent). spare_hours(s21b, 6).
leg(s21, s21c). travels_by(s21c, rail). arrives(s21c, leipzig). spare_hours(s21c, 2).

carries(s22, paint). carries(s22, batteries).
leg(s22, s22a). travels_by(s22a, rail). arrives(s22a, genoa). spare_hours(s22a, 18).
leg(s22, s22b). travels_by(s22b, road). arrives(s22b, rotterdam). spare_hours(s22b, 5).

carries(s23, books).
leg(s23, s23a). travels_by(s23a, sea). arrives(s23a, antwerp). spare_hours(s23a, 18).
leg(s23, s23b). travels_by(s23b, sea). arrives(s23b, marseille). spare_hours(s23b, 3).

carries(s24, cheese).
leg(s24, s24a). travels_by(s24a, road). arrives(s24a, lyon). spare_hours(s24a, 3).

carries(s25, batteries).
leg(s25, s25a). travels_by(s25a, road). arrives(s25a, genoa). spare_hours(s25a, 5).
leg(s25, s25b). travels_by(s25b, sea). arrives(s25b, antwerp). spare_hours(s25b, 4).
leg(s25, s25c). travels_by(s25c, rail). arrives(s25c, rotterdam). spare_hours(s25c, 12).

carries(s26, batteries).
leg(s26, s26a). travels_by(s26a, rail). arrives(s26a, rotterdam). spare_hours(s26a, 18).
leg(s26, s26b). travels_by(s26b, rail). arrives(s26b, hamburg). spare_hours(s26b, 10).
leg(s26, s26c). travels_by(s26c, rail). arrives(s26c, marseille). spare_hours(s26c, 12).

carries(s27, books).
leg(s27, s27a). travels_by(s27a, sea). arrives(s27a, genoa). spare_hours(s27a, 18).

carries(s28, batteries).
leg(s28, s28a). travels_by(s28a, road). arrives(s28a, hamburg). spare_hours(s28a, 12).

carries(s29, books).
leg(s29, s29a). travels_by(s29a, road). arrives(s29a, gdansk). spare_hours(s29a, 10).
leg(s29, s29b). travels_by(s29b, road). arrives(s29b, milan). spare_hours(s29b, 24).

carries(s30, flowers).
leg(s30, s30a). travels_by(s30a, sea). arrives(s30a, marseille). spare_hours(s30a, 8).

carries(s31, bicycles).
leg(s31, s31a). travels_by(s31a, rail). arrives(s31a, hamburg). spare_hours(s31a, 5).
leg(s31, s31b). travels_by(s31b, sea). arrives(s31b, rotterdam). spare_hours(s31b, 18).
leg(s31, s31c). travels_by(s31c, rail). arrives(s31c, hamburg). spare_hours(s31c, 18).

carries(s32, solvent).
leg(s32, s32a). travels_by(s32a, road). arrives(s32a, hamburg). spare_hours(s32a, 5).
leg(s32, s32b). travels_by(s32b, road). arrives(s32b, lyon). spare_hours(s32b, 4).

carries(s33, solvent).
leg(s33, s33a). travels_by(s33a, road). arrives(s33a, milan). spare_hours(s33a, 10).
leg(s33, s33b). travels_by(s33b, rail). arrives(s33b, rotterdam). spare_hours(s33b, 10).

carries(s34, paint). carries(s34, bicycles).
leg(s34, s34a). travels_by(s34a, road). arrives(s34a, genoa). spare_hours(s34a, 8).
leg(s34, s34b). travels_by(s34b, road). arrives(s34b, rotterdam). spare_hours(s34b, 3).

carries(s35, bicycles).
leg(s35, s35a). travels_by(s35a, road). arrives(s35a, marseille). spare_hours(s35a, 3).
leg(s35, s35b). travels_by(s35b, sea). arrives(s35b, gdansk). spare_hours(s35b, 10).

carries(s36, books).
leg(s36, s36a). travels_by(s36a, sea). arrives(s36a, marseille). spare_hours(s36a, 5).
leg(s36, s36b). travels_by(s36b, sea). arrives(s36b, genoa). spare_hours(s36b, 5).

carries(s37, solvent). carries(s37, paint).
leg(s37, s37a). travels_by(s37a, rail). arrives(s37a, marseille). spare_hours(s37a, 10).

carries(s38, cheese). carries(s38, flowers).
leg(s38, s38a). travels_by(s38a, sea). arrives(s38a, antwerp). spare_hours(s38a, 10).
leg(s38, s38b). travels_by(s38b, rail). arrives(s38b, leipzig). spare_hours(s38b, 10).

carries(s39, books).
leg(s39, s39a). travels_by(s39a, road). arrives(s39a, ghent). spare_hours(s39a, 3).
leg(s39, s39b). travels_by(s39b, road). arrives(s39b, antwerp). spare_hours(s39b, 24).

carries(s40, cheese).
leg(s40, s40a). travels_by(s40a, road). arrives(s40a, genoa). spare_hours(s40a, 24).
leg(s40, s40b). travels_by(s40b, sea). arrives(s40b, hamburg). spare_hours(s40b, 5).

carries(s41, batteries). carries(s41, books).
leg(s41, s41a). travels_by(s41a, rail). arrives(s41a, ghent). spare_hours(s41a, 12).

carries(s42, paint).
leg(s42, s42a). travels_by(s42a, road). arrives(s42a, antwerp). spare_hours(s42a, 6).
leg(s42, s42b). travels_by(s42b, sea). arrives(s42b, genoa). spare_hours(s42b, 24).
leg(s42, s42c). travels_by(s42c, rail). arrives(s42c, ghent). spare_hours(s42c, 1).

carries(s43, solvent).
leg(s43, s43a). travels_by(s43a, sea). arrives(s43a, hamburg). spare_hours(s43a, 10).
leg(s43, s43b). travels_by(s43b, sea). arrives(s43b, rotterdam). spare_hours(s43b, 18).
leg(s43, s43c). travels_by(s43c, sea). arrives(s43c, marseille). spare_hours(s43c, 6).

carries(s44, paint).
leg(s44, s44a). travels_by(s44a, road). arrives(s44a, hamburg). spare_hours(s44a, 10).

carries(s45, timber).
leg(s45, s45a). travels_by(s45a, sea). arrives(s45a, hamburg). spare_hours(s45a, 5).

carries(s46, batteries).
leg(s46, s46a). travels_by(s46a, rail). arrives(s46a, leipzig). spare_hours(s46a, 3).
leg(s46, s46b). travels_by(s46b, road). arrives(s46b, milan). spare_hours(s46b, 3).

carries(s47, solvent).
leg(s47, s47a). travels_by(s47a, road). arrives(s47a, gdansk). spare_hours(s47a, 12).
leg(s47, s47b). travels_by(s47b, rail). arrives(s47b, lyon). spare_hours(s47b, 18).

carries(s48, flowers).
leg(s48, s48a). travels_by(s48a, rail). arrives(s48a, genoa). spare_hours(s48a, 6).
leg(s48, s48b). travels_by(s48b, rail). arrives(s48b, lyon). spare_hours(s48b, 24).

carries(s49, flowers).
leg(s49, s49a). travels_by(s49a, rail). arrives(s49a, lyon). spare_hours(s49a, 5).
leg(s49, s49b). travels_by(s49b, rail). arrives(s49b, antwerp). spare_hours(s49b, 2).

carries(s50, books).
leg(s50, s50a). travels_by(s50a, sea). arrives(s50a, genoa). spare_hours(s50a, 1).

carries(s51, cheese). carries(s51, timber).
leg(s51, s51a). travels_by(s51a, sea). arrives(s51a, genoa). spare_hours(s51a, 3).
leg(s51, s51b). travels_by(s51b, road). arrives(s51b, rotterdam). spare_hours(s51b, 6).
leg(s51, s51c). travels_by(s51c, sea). arrives(s51c, genoa). spare_hours(s51c, 24).

carries(s52, flowers).
leg(s52, s52a). travels_by(s52a, sea). arrives(s52a, genoa). spare_hours(s52a, 8).
leg(s52, s52b). travels_by(s52b, road). arrives(s52b, ghent). spare_hours(s52b, 12).

carries(s53, bicycles). carries(s53, solvent).
leg(s53, s53a). travels_by(s53a, sea). arrives(s53a, rotterdam). spare_hours(s53a, 8).

carries(s54, solvent).
leg(s54, s54a). travels_by(s54a, road). arrives(s54a, genoa). spare_hours(s54a, 8).
leg(s54, s54b). travels_by(s54b, rail). arrives(s54b, gdansk). spare_hours(s54b, 12).

carries(s55, flowers). carries(s55, cheese).
leg(s55, s55a). travels_by(s55a, rail). arrives(s55a, milan). spare_hours(s55a, 5).
leg(s55, s55b). travels_by(s55b, road). arrives(s55b, ghent). spare_hours(s55b, 3).

carries(s56, books).
leg(s56, s56a). travels_by(s56a, road). arrives(s56a, leipzig). spare_hours(s56a, 18).
leg(s56, s56b). travels_by(s56b, rail). arrives(s56b, hamburg). spare_hours(s56b, 4).
leg(s56, s56c). travels_by(s56c, road). arrives(s56c, ghent). spare_hours(s56c, 5).

carries(s57, paint). carries(s57, flowers).
leg(s57, s57a). travels_by(s57a, road). arrives(s57a, antwerp). spare_hours(s57a, 6).
leg(s57, s57b). travels_by(s57b, sea). arrives(s57b, hamburg). spare_hours(s57b, 8).

carries(s58, paint).
leg(s58, s58a). travels_by(s58a, sea). arrives(s58a, marseille). spare_hours(s58a, 8).

carries(s59, books).
leg(s59, s59a). travels_by(s59a, sea). arrives(s59a, genoa). spare_hours(s59a, 3).
leg(s59, s59b). travels_by(s59b, road). arrives(s59b, marseille). spare_hours(s59b, 12).

carries(s60, paint). carries(s60, flowers).
leg(s60, s60a). travels_by(s60a, road). arrives(s60a, gdansk). spare_hours(s60a, 10).

carries(s61, solvent). carries(s61, bicycles).
leg(s61, s61a). travels_by(s61a, rail). arrives(s61a, milan). spare_hours(s61a, 3).
leg(s61, s61b). travels_by(s61b, road). arrives(s61b, gdansk). spare_hours(s61b, 6).
leg(s61, s61c). travels_by(s61c, sea). arrives(s61c, hamburg). spare_hours(s61c, 2).

carries(s62, bicycles).
leg(s62, s62a). travels_by(s62a, sea). arrives(s62a, genoa). spare_hours(s62a, 12).
leg(s62, s62b). travels_by(s62b, road). arrives(s62b, hamburg). spare_hours(s62b, 6).

carries(s63, bicycles). carries(s63, books).
leg(s63, s63a). travels_by(s63a, road). arrives(s63a, milan). spare_hours(s63a, 3).
leg(s63, s63b). travels_by(s63b, road). arrives(s63b, gdansk). spare_hours(s63b, 5).
leg(s63, s63c). travels_by(s63c, sea). arrives(s63c, hamburg). spare_hours(s63c, 18).

carries(s64, paint).
leg(s64, s64a). travels_by(s64a, road). arrives(s64a, gdansk). spare_hours(s64a, 5).

carries(s65, books). carries(s65, flowers).
leg(s65, s65a). travels_by(s65a, road). arrives(s65a, leipzig). spare_hours(s65a, 18).
leg(s65, s65b). travels_by(s65b, rail). arrives(s65b, hamburg). spare_hours(s65b, 24).
leg(s65, s65c). travels_by(s65c, sea). arrives(s65c, marseille). spare_hours(s65c, 4).

carries(s66, cheese).
leg(s66, s66a). travels_by(s66a, sea). arrives(s66a, rotterdam). spare_hours(s66a, 12).
leg(s66, s66b). travels_by(s66b, sea). arrives(s66b, gdansk). spare_hours(s66b, 3).

carries(s67, books).
leg(s67, s67a). travels_by(s67a, road). arrives(s67a, gdansk). spare_hours(s67a, 2).

carries(s68, bicycles). carries(s68, batteries).
leg(s68, s68a). travels_by(s68a, road). arrives(s68a, marseille). spare_hours(s68a, 2).
leg(s68, s68b). travels_by(s68b, sea). arrives(s68b, gdansk). spare_hours(s68b, 1).

carries(s69, books).
leg(s69, s69a). travels_by(s69a, road). arrives(s69a, gdansk). spare_hours(s69a, 12).

carries(s70, flowers).
leg(s70, s70a). travels_by(s70a, rail). arrives(s70a, milan). spare_hours(s70a, 24).

carries(s71, flowers).
leg(s71, s71a). travels_by(s71a, sea). arrives(s71a, marseille). spare_hours(s71a, 1).
leg(s71, s71b). travels_by(s71b, sea). arrives(s71b, antwerp). spare_hours(s71b, 24).

carries(s72, timber).
leg(s72, s72a). travels_by(s72a, road). arrives(s72a, ghent). spare_hours(s72a, 3).
leg(s72, s72b). travels_by(s72b, rail). arrives(s72b, leipzig). spare_hours(s72b, 4).
leg(s72, s72c). travels_by(s72c, road). arrives(s72c, hamburg). spare_hours(s72c, 12).

carries(s73, batteries). carries(s73, paint).
leg(s73, s73a). travels_by(s73a, road). arrives(s73a, hamburg). spare_hours(s73a, 3).

carries(s74, books).
leg(s74, s74a). travels_by(s74a, rail). arrives(s74a, leipzig). spare_hours(s74a, 8).
leg(s74, s74b). travels_by(s74b, rail). arrives(s74b, milan). spare_hours(s74b, 2).

carries(s75, timber). carries(s75, books).
leg(s75, s75a). travels_by(s75a, road). arrives(s75a, marseille). spare_hours(s75a, 6).

carries(s76, bicycles). carries(s76, paint).
leg(s76, s76a). travels_by(s76a, road). arrives(s76a, leipzig). spare_hours(s76a, 24).
leg(s76, s76b). travels_by(s76b, road). arrives(s76b, hamburg). spare_hours(s76b, 6).
leg(s76, s76c). travels_by(s76c, sea). arrives(s76c, rotterdam). spare_hours(s76c, 5).

carries(s77, cheese). carries(s77, flowers).
leg(s77, s77a). travels_by(s77a, sea). arrives(s77a, gdansk). spare_hours(s77a, 8).
leg(s77, s77b). travels_by(s77b, road). arrives(s77b, ghent). spare_hours(s77b, 3).

carries(s78, solvent).
leg(s78, s78a). travels_by(s78a, road). arrives(s78a, rotterdam). spare_hours(s78a, 8).

carries(s79, solvent). carries(s79, paint).
leg(s79, s79a). travels_by(s79a, sea). arrives(s79a, rotterdam). spare_hours(s79a, 24).
leg(s79, s79b). travels_by(s79b, sea). arrives(s79b, gdansk). spare_hours(s79b, 4).

carries(s80, books).
leg(s80, s80a). travels_by(s80a, sea). arrives(s80a, genoa). spare_hours(s80a, 3).

carries(s81, books). carries(s81, batteries).
leg(s81, s81a). travels_by(s81a, sea). arrives(s81a, genoa). spare_hours(s81a, 4).
leg(s81, s81b). travels_by(s81b, rail). arrives(s81b, milan). spare_hours(s81b, 8).

carries(s82, books).
leg(s82, s82a). travels_by(s82a, rail). arrives(s82a, gdansk). spare_hours(s82a, 10).
leg(s82, s82b). travels_by(s82b, rail). arrives(s82b, ghent). spare_hours(s82b, 18).
leg(s82, s82c). travels_by(s82c, road). arrives(s82c, milan). spare_hours(s82c, 8).

carries(s83, flowers).
leg(s83, s83a). travels_by(s83a, road). arrives(s83a, genoa). spare_hours(s83a, 3).
leg(s83, s83b). travels_by(s83b, sea). arrives(s83b, gdansk). spare_hours(s83b, 3).
leg(s83, s83c). travels_by(s83c, rail). arrives(s83c, milan). spare_hours(s83c, 18).

carries(s84, books).
leg(s84, s84a). travels_by(s84a, rail). arrives(s84a, genoa). spare_hours(s84a, 4).

carries(s85, books).
leg(s85, s85a). travels_by(s85a, sea). arrives(s85a, hamburg). spare_hours(s85a, 12).

carries(s86, flowers).
leg(s86, s86a). travels_by(s86a, road). arrives(s86a, antwerp). spare_hours(s86a, 12).
leg(s86, s86b). travels_by(s86b, sea). arrives(s86b, gdansk). spare_hours(s86b, 24).

carries(s87, paint).
leg(s87, s87a). travels_by(s87a, road). arrives(s87a, gdansk). spare_hours(s87a, 12).

carries(s88, bicycles).
leg(s88, s88a). travels_by(s88a, rail). arrives(s88a, marseille). spare_hours(s88a, 5).
leg(s88, s88b). travels_by(s88b, sea). arrives(s88b, genoa). spare_hours(s88b, 4).

carries(s89, cheese). carries(s89, flowers).
leg(s89, s89a). travels_by(s89a, rail). arrives(s89a, antwerp). spare_hours(s89a, 8).
leg(s89, s89b). travels_by(s89b, sea). arrives(s89b, marseille). spare_hours(s89b, 12).

carries(s90, batteries).
leg(s90, s90a). travels_by(s90a, sea). arrives(s90a, marseille). spare_hours(s90a, 18).
leg(s90, s90b). travels_by(s90b, road). arrives(s90b, lyon). spare_hours(s90b, 18).

carries(s91, cheese).
leg(s91, s91a). travels_by(s91a, road). arrives(s91a, leipzig). spare_hours(s91a, 3).
leg(s91, s91b). travels_by(s91b, road). arrives(s91b, gdansk). spare_hours(s91b, 18).

carries(s92, paint).
leg(s92, s92a). travels_by(s92a, sea). arrives(s92a, rotterdam). spare_hours(s92a, 5).
leg(s92, s92b). travels_by(s92b, sea). arrives(s92b, gdansk). spare_hours(s92b, 4).

carries(s93, bicycles).
leg(s93, s93a). travels_by(s93a, sea). arrives(s93a, antwerp). spare_hours(s93a, 18).
leg(s93, s93b). travels_by(s93b, rail). arrives(s93b, gdansk). spare_hours(s93b, 18).
leg(s93, s93c). travels_by(s93c, sea). arrives(s93c, hamburg). spare_hours(s93c, 12).

carries(s94, flowers). carries(s94, books).
leg(s94, s94a). travels_by(s94a, rail). arrives(s94a, gdansk). spare_hours(s94a, 24).
leg(s94, s94b). travels_by(s94b, sea). arrives(s94b, hamburg). spare_hours(s94b, 24).

carries(s95, solvent).
leg(s95, s95a). travels_by(s95a, rail). arrives(s95a, antwerp). spare_hours(s95a, 6).
leg(s95, s95b). travels_by(s95b, sea). arrives(s95b, marseille). spare_hours(s95b, 5).

carries(s96, solvent). carries(s96, paint).
leg(s96, s96a). travels_by(s96a, rail). arrives(s96a, antwerp). spare_hours(s96a, 24).
leg(s96, s96b). travels_by(s96b, road). arrives(s96b, rotterdam). spare_hours(s96b, 1).
leg(s96, s96c). travels_by(s96c, sea). arrives(s96c, hamburg). spare_hours(s96c, 24).

carries(s97, paint).
leg(s97, s97a). travels_by(s97a, sea). arrives(s97a, hamburg). spare_hours(s97a, 4).
leg(s97, s97b). travels_by(s97b, sea). arrives(s97b, gdansk). spare_hours(s97b, 12).
leg(s97, s97c). travels_by(s97c, sea). arrives(s97c, rotterdam). spare_hours(s97c, 18).

carries(s98, batteries).
leg(s98, s98a). travels_by(s98a, rail). arrives(s98a, antwerp). spare_hours(s98a, 24).
leg(s98, s98b). travels_by(s98b, sea). arrives(s98b, hamburg). spare_hours(s98b, 12).

carries(s99, cheese).
leg(s99, s99a). travels_by(s99a, road). arrives(s99a, genoa). spare_hours(s99a, 2).
leg(s99, s99b). travels_by(s99b, sea). arrives(s99b, antwerp). spare_hours(s99b, 24).

carries(s100, bicycles).
leg(s100, s100a). travels_by(s100a, sea). arrives(s100a, antwerp). spare_hours(s100a, 4).
leg(s100, s100b). travels_by(s100b, sea). arrives(s100b, rotterdam). spare_hours(s100b, 24).

carries(s101, flowers).
leg(s101, s101a). travels_by(s101a, rail). arrives(s101a, gdansk). spare_hours(s101a, 12).
leg(s101, s101b). travels_by(s101b, road). arrives(s101b, leipzig). spare_hours(s101b, 2).
leg(s101, s101c). travels_by(s101c, road). arrives(s101c, genoa). spare_hours(s101c, 18).

carries(s102, flowers).
leg(s102, s102a). travels_by(s102a, sea). arrives(s102a, marseille). spare_hours(s102a, 8).
leg(s102, s102b). travels_by(s102b, sea). arrives(s102b, hamburg). spare_hours(s102b, 3).
leg(s102, s102c). travels_by(s102c, sea). arrives(s102c, genoa). spare_hours(s102c, 10).

carries(s103, flowers).
leg(s103, s103a). travels_by(s103a, sea). arrives(s103a, hamburg). spare_hours(s103a, 18).

carries(s104, solvent). carries(s104, paint).
leg(s104, s104a). travels_by(s104a, road). arrives(s104a, milan). spare_hours(s104a, 4).
leg(s104, s104b). travels_by(s104b, rail). arrives(s104b, rotterdam). spare_hours(s104b, 8).

carries(s105, bicycles). carries(s105, timber).
leg(s105, s105a). travels_by(s105a, rail). arrives(s105a, leipzig). spare_hours(s105a, 10).
leg(s105, s105b). travels_by(s105b, road). arrives(s105b, hamburg). spare_hours(s105b, 8).

carries(s106, batteries).
leg(s106, s106a). travels_by(s106a, rail). arrives(s106a, genoa). spare_hours(s106a, 3).
leg(s106, s106b). travels_by(s106b, sea). arrives(s106b, antwerp). spare_hours(s106b, 2).

carries(s107, batteries). carries(s107, books).
leg(s107, s107a). travels_by(s107a, road). arrives(s107a, ghent). spare_hours(s107a, 6).
leg(s107, s107b). travels_by(s107b, road). arrives(s107b, hamburg). spare_hours(s107b, 12).

carries(s108, bicycles).
leg(s108, s108a). travels_by(s108a, sea). arrives(s108a, marseille). spare_hours(s108a, 5).
leg(s108, s108b). travels_by(s108b, sea). arrives(s108b, gdansk). spare_hours(s108b, 18).

carries(s109, timber).
leg(s109, s109a). travels_by(s109a, sea). arrives(s109a, gdansk). spare_hours(s109a, 3).
leg(s109, s109b). travels_by(s109b, road). arrives(s109b, antwerp). spare_hours(s109b, 2).

carries(s110, flowers). carries(s110, cheese).
leg(s110, s110a). travels_by(s110a, sea). arrives(s110a, genoa). spare_hours(s110a, 6).
leg(s110, s110b). travels_by(s110b, road). arrives(s110b, lyon). spare_hours(s110b, 10).

carries(s111, timber). carries(s111, solvent).
leg(s111, s111a). travels_by(s111a, sea). arrives(s111a, hamburg). spare_hours(s111a, 10).
leg(s111, s111b). travels_by(s111b, road). arrives(s111b, gdansk). spare_hours(s111b, 10).

carries(s112, solvent).
leg(s112, s112a). travels_by(s112a, road). arrives(s112a, genoa). spare_hours(s112a, 6).
leg(s112, s112b). travels_by(s112b, sea). arrives(s112b, hamburg). spare_hours(s112b, 2).

carries(s113, cheese).
leg(s113, s113a). travels_by(s113a, rail). arrives(s113a, rotterdam). spare_hours(s113a, 8).
leg(s113, s113b). travels_by(s113b, sea). arrives(s113b, antwerp). spare_hours(s113b, 10).
leg(s113, s113c). travels_by(s113c, road). arrives(s113c, leipzig). spare_hours(s113c, 24).

carries(s114, bicycles). carries(s114, books).
leg(s114, s114a). travels_by(s114a, sea). arrives(s114a, marseille). spare_hours(s114a, 5).
leg(s114, s114b). travels_by(s114b, rail). arrives(s114b, hamburg). spare_hours(s114b, 3).

carries(s115, batteries).
leg(s115, s115a). travels_by(s115a, rail). arrives(s115a, gdansk). spare_hours(s115a, 12).

carries(s116, solvent).
leg(s116, s116a). travels_by(s116a, sea). arrives(s116a, marseille). spare_hours(s116a, 10).
leg(s116, s116b). travels_by(s116b, road). arrives(s116b, lyon). spare_hours(s116b, 8).
leg(s116, s116c). travels_by(s116c, road). arrives(s116c, hamburg). spare_hours(s116c, 5).

carries(s117, solvent). carries(s117, flowers).
leg(s117, s117a). travels_by(s117a, road). arrives(s117a, lyon). spare_hours(s117a, 24).
leg(s117, s117b). travels_by(s117b, road). arrives(s117b, marseille). spare_hours(s117b, 3).

carries(s118, solvent).
leg(s118, s118a). travels_by(s118a, road). arrives(s118a, milan). spare_hours(s118a, 10).
leg(s118, s118b). travels_by(s118b, rail). arrives(s118b, genoa). spare_hours(s118b, 3).

carries(s119, batteries).
leg(s119, s119a). travels_by(s119a, road). arrives(s119a, rotterdam). spare_hours(s119a, 3).
leg(s119, s119b). travels_by(s119b, sea). arrives(s119b, gdansk). spare_hours(s119b, 2).

carries(s120, flowers). carries(s120, batteries).
leg(s120, s120a). travels_by(s120a, sea). arrives(s120a, hamburg). spare_hours(s120a, 18).
leg(s120, s120b). travels_by(s120b, sea). arrives(s120b, marseille). spare_hours(s120b, 3).
leg(s120, s120c). travels_by(s120c, sea). arrives(s120c, rotterdam). spare_hours(s120c, 3).

carries(s121, timber).
leg(s121, s121a). travels_by(s121a, sea). arrives(s121a, gdansk). spare_hours(s121a, 12).
leg(s121, s121b). travels_by(s121b, sea). arrives(s121b, marseille). spare_hours(s121b, 3).

carries(s122, batteries).
leg(s122, s122a). travels_by(s122a, road). arrives(s122a, marseille). spare_hours(s122a, 10).
leg(s122, s122b). travels_by(s122b, sea). arrives(s122b, genoa). spare_hours(s122b, 2).

carries(s123, cheese).
leg(s123, s123a). travels_by(s123a, rail). arrives(s123a, gdansk). spare_hours(s123a, 3).
leg(s123, s123b). travels_by(s123b, rail). arrives(s123b, hamburg). spare_hours(s123b, 3).

carries(s124, timber).
leg(s124, s124a). travels_by(s124a, sea). arrives(s124a, hamburg). spare_hours(s124a, 8).
leg(s124, s124b). travels_by(s124b, sea). arrives(s124b, antwerp). spare_hours(s124b, 12).

carries(s125, flowers).
leg(s125, s125a). travels_by(s125a, sea). arrives(s125a, genoa). spare_hours(s125a, 3).

carries(s126, solvent).
leg(s126, s126a). travels_by(s126a, rail). arrives(s126a, milan). spare_hours(s126a, 6).
leg(s126, s126b). travels_by(s126b, rail). arrives(s126b, marseille). spare_hours(s126b, 8).

carries(s127, flowers).
leg(s127, s127a). travels_by(s127a, road). arrives(s127a, hamburg). spare_hours(s127a, 4).
leg(s127, s127b). travels_by(s127b, sea). arrives(s127b, marseille). spare_hours(s127b, 4).

carries(s128, batteries).
leg(s128, s128a). travels_by(s128a, sea). arrives(s128a, gdansk). spare_hours(s128a, 3).
leg(s128, s128b). travels_by(s128b, road). arrives(s128b, rotterdam). spare_hours(s128b, 1).

carries(s129, batteries).
leg(s129, s129a). travels_by(s129a, sea). arrives(s129a, hamburg). spare_hours(s129a, 4).

carries(s130, batteries).
leg(s130, s130a). travels_by(s130a, sea). arrives(s130a, hamburg). spare_hours(s130a, 2).
leg(s130, s130b). travels_by(s130b, sea). arrives(s130b, rotterdam). spare_hours(s130b, 10).

carries(s131, batteries). carries(s131, paint).
leg(s131, s131a). travels_by(s131a, road). arrives(s131a, gdansk). spare_hours(s131a, 18).
leg(s131, s131b). travels_by(s131b, sea). arrives(s131b, rotterdam). spare_hours(s131b, 3).
leg(s131, s131c). travels_by(s131c, sea). arrives(s131c, gdansk). spare_hours(s131c, 24).

carries(s132, timber).
leg(s132, s132a). travels_by(s132a, sea). arrives(s132a, genoa). spare_hours(s132a, 12).
leg(s132, s132b). travels_by(s132b, road). arrives(s132b, hamburg). spare_hours(s132b, 4).
leg(s132, s132c). travels_by(s132c, road). arrives(s132c, leipzig). spare_hours(s132c, 6).
