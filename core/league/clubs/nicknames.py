"""What fans call their clubs."""

# These only find a team that someone asks about, and so change no league. Each line begins with
# the club's first name. A nickname that two clubs of one league may have, such as Blues, is left out.
NICKNAMES = """
Arsenal = Gunners = 厂子
Man City = Citizens = Cityzens = MCFC = 蓝月亮 = 藍月亮 = 蓝月 = 藍月
Man United = MUFC = ManU = 红魔 = 紅魔
Liverpool = LFC = 红军 = 紅軍
Chelsea = 车子 = 車子 = 车仔 = 車仔 = 蓝军 = 藍軍
Tottenham = THFC = 白百合
Everton = Toffees = 太妃糖 = 拖肥
Newcastle = Magpies = Toon = NUFC = 喜鹊 = 喜鵲
West Ham = Hammers = 铁锤帮 = 鐵錘幫 = 鐵鎚幫 = 鎚仔幫
Aston Villa = Villans
Brighton = Seagulls = 海鸥 = 海鷗
Bournemouth = Cherries
Brentford = Bees = 小蜜蜂
Fulham = Cottagers
Burnley = Clarets
Luton = Hatters
Sheffield Utd = Blades
Leicester = Foxes = 狐狸城
Southampton = Saints = 圣徒 = 聖徒
Barcelona = Barca
Juventus = Juve
"""
