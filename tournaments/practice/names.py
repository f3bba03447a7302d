"""Made-up names, for the demo, the tests and the manual's pictures."""

PLAYERS = (
    *("Ana", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hana", "Ivo", "Jun"),
    *("Kofi", "Lena", "Mateo", "Nia", "Omar", "Priya", "Quinn", "Rosa", "Sven", "Tariq"),
    *("Uma", "Vik", "Wren", "Ximena", "Yusuf", "Zoë", "Amara", "Bao", "Chloé", "Dmitri"),
    *("Elif", "Farid", "Greta", "Hugo", "Inés", "Jörg", "Keiko", "Łukasz", "Mira", "Noor"),
)
JUDGES = ("Kim", "Lou", "Max", "Ned", "Oli", "Pat", "Ray", "Sam", "Tal", "Val", "Wes", "Yan", "Zed")
