"""How many routes can cross the map without sharing a cell?"""
