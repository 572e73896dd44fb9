"""Regions of Korean, Arabic and Chinese sentences, named by the large model."""

from statistics import mode

import pytest

from tsnelab import make_map
from tsnelab.arrays import finish
from tsnelab.encoders import sentences

TOPICS = ["food", "football", "weather"]
KOREAN = """
국수에 계란을 넣어 끓였다.
저녁 식사로 만두를 쪄 먹었다.
이 식당의 음식은 조금 맵다.
어머니가 국수와 김치를 차려 주셨다.
점심에는 따뜻한 밥이 좋다.
생선 요리는 소금이 중요하다.
공격수가 축구 경기에서 두 골을 넣었다.
우리 팀이 결승에서 졌다.
감독이 선수를 교체했다.
축구 대표팀이 우승을 차지했다.
심판은 경기를 잠시 멈추었다.
선수들이 운동장에서 공을 찼다.
내일은 날씨가 흐리겠다.
밤새 폭우가 쏟아졌다.
기온이 갑자기 내려갔다.
강한 바람과 구름이 몰려온다.
겨울 날씨는 춥고 건조하다.
태풍 뒤에 하늘이 맑아졌다.
"""
ARABIC = """
طبخت أمي الأرز مع الدجاج.
أحب الخبز الطازج والجبن.
هذا المطعم يقدم طعاماً لذيذاً.
أضف الملح والفلفل إلى الحساء.
الدجاج المشوي أفضل من المقلي.
وصفة الحساء سهلة وسريعة.
فاز الفريق بالمباراة أخيراً.
سجل اللاعب هدفين في الشوط الأول.
أصيب اللاعب وخرج من الملعب.
انتهت المباراة بالتعادل.
غيّر المدرب خطة الفريق.
خسر الفريق في نهائي البطولة.
سيكون الطقس غائماً غداً.
هطلت الأمطار بغزارة طوال الليل.
ترتفع درجات الحرارة في الصيف.
الرياح قوية على الساحل.
الطقس بارد والسماء صافية.
توقفت الأمطار وظهرت الشمس.
"""
CHINESE = """
晚饭我们吃了米饭和鱼。
这家餐厅的牛肉很好吃。
奶奶在厨房里煮面条。
炒鸡蛋要少放盐。
餐厅的米饭又香又软。
早餐有牛奶和面包。
我们的球队赢了比赛。
前锋在下半场进了两个球。
教练换下了受伤的球员。
足球比赛以平局结束。
球员们在球场上训练。
球队获得了足球联赛的冠军。
明天的天气是多云。
昨夜下了一场暴雨。
冬天的气温非常低。
台风带来了大风和暴雨。
这几天天气又热又潮湿。
早上有雾，中午转晴。
"""


@pytest.mark.large_download
@pytest.mark.parametrize("lines", [KOREAN, ARABIC, CHINESE], ids=["korean", "arabic", "chinese"])
def test_names_tell_the_topics(lines):
    """Each topic has six lines."""
    regions = make_map(lines.strip().splitlines()).regions()
    names = [region.name for region in regions]
    meanings = finish(sentences.encode([*TOPICS, *names], "multilingual"))
    told = (meanings[3:] @ meanings[:3].T).argmax(axis=1)
    assert told.tolist() == [mode(region.rows // 6) for region in regions], names
    assert set(told) == {0, 1, 2}, names
