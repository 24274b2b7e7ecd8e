//! The puzzles built into the binary. Their boards are the files under `puzzles/`.

use crate::hanoi::notation as hanoi;
use crate::text::Reading;

pub struct Named {
    pub name: &'static str,
    /// The Chinese name, or the English title.
    pub title: &'static str,
    pub text: &'static str,
}

macro_rules! named {
    ($($folder:literal { $($name:literal $title:literal,)* })*) => {
        &[$($(Named {
            name: $name,
            title: $title,
            text: include_str!(concat!("../../puzzles/", $folder, "/", $name, ".txt")),
        },)*)*]
    };
}

/// The first is the classic layout.
pub const NAMED: &[Named] = named! {
    "named" {
        "heng-dao-li-ma" "横刀立马",
        "zhi-hui-ruo-ding" "指挥若定",
        "jiang-yong-cao-ying" "将拥曹营",
        "qi-tou-bing-jin" "齐头并进",
        "bing-fen-san-lu" "兵分三路",
        "yu-sheng-xi-li" "雨声淅沥",
        "zuo-you-bu-bing" "左右布兵",
        "tao-hua-yuan-zhong" "桃花园中",
        "yi-lu-jin-jun" "一路进军",
        "yi-lu-shun-feng" "一路顺风",
        "wei-er-bu-jian" "围而不歼",
        "jie-zu-xian-deng" "捷足先登",
        "cha-chi-nan-fei" "插翅难飞",
        "shou-kou-ru-ping" "守口如瓶",
        "shou-kou-ru-ping-2" "守口如瓶",
        "shuang-jiang-dang-lu" "双将挡路",
        "heng-ma-dang-guan" "横马当关",
        "ceng-ceng-she-fang" "层层设防",
        "ceng-ceng-she-fang-2" "层层设防",
        "bing-dang-jiang-zu" "兵挡将阻",
        "du-se-yao-dao" "堵塞要道",
        "weng-zhong-zhi-bie" "瓮中之鳖",
        "ceng-luan-die-zhang" "层峦叠嶂",
        "shui-xie-bu-tong" "水泄不通",
        "si-lu-jin-bing" "四路进兵",
        "ru-di-wu-men" "入地无门",
        "yong-chuang-wu-guan" "勇闯五关",
        "si-mian-chu-ge" "四面楚歌",
        "qian-hu-hou-yong" "前呼后拥",
        "bing-lin-cao-ying" "兵临曹营",
        "wu-jiang-bi-gong" "五将逼宫",
        "qian-dang-hou-zu" "前挡后阻",
        "jin-zai-zhi-chi" "近在咫尺",
        "zou-tou-wu-lu" "走投无路",
        "xiao-yan-chu-chao" "小燕出巢",
        "bi-yi-heng-kong" "比翼横空",
        "jia-dao-cang-bing" "夹道藏兵",
        "tun-bing-dong-lu" "屯兵东路",
        "si-jiang-lian-guan" "四将连关",
        "feng-hui-lu-zhuan" "峰回路转",
    }
    "blocks" {
        "pennant" "Pennant",
        "century" "Century",
        "century-and-a-half" "Century and a Half",
    }
};

pub fn is_built_in(name: &str) -> bool {
    name.starts_with(hanoi::PREFIX) || find(name).is_some()
}

/// The board of a name that is built in.
pub fn text_of(name: &str) -> Reading<'_, String> {
    match name.strip_prefix(hanoi::PREFIX) {
        Some(numbers) => hanoi::named_board(numbers),
        None => Ok(find(name).expect("it is built in").text.into()),
    }
}

/// Finds a puzzle by name or title, whatever the case, spaces and hyphens. Of two layouts with one
/// Chinese name, the second has a 2 after it.
pub fn find(wanted: &str) -> Option<&'static Named> {
    if wanted.contains('/') {
        return None;
    }
    if plain(wanted).eq(plain("classic")) {
        return NAMED.first();
    }
    let is_second = |named: &Named| {
        named.name.ends_with('2') && plain(wanted).eq(plain(named.title).chain([b'2']))
    };
    NAMED.iter().find(|named| {
        plain(wanted).eq(plain(named.name)) || wanted == named.title || is_second(named)
    })
}

fn plain(name: &str) -> impl Iterator<Item = u8> {
    name.bytes()
        .filter(|byte| !b" -_".contains(byte))
        .map(|byte| byte.to_ascii_lowercase())
}
