"""How can the most cores be wired to the border, with the least wire?"""
