"""How large a region would breaking each wall make?"""
