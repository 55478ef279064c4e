/* Script-Fu reads its constants through this library.  With this stand-in it finds none, and gets
 * them from a script instead.
 */
#pragma once

typedef void GIRepository, GITypelib, GIEnumInfo, GIValueInfo, GIBaseInfo;

#define GI_IS_ENUM_INFO(info) 0
#define g_irepository_get_default() ""
#define g_irepository_require(...) ""
#define g_irepository_get_n_infos(...) 0
#define g_irepository_get_info(...) NULL
#define g_enum_info_get_n_values(info) 0
#define g_enum_info_get_value(...) NULL
#define g_value_info_get_value(info) 0
#define g_base_info_get_attribute(...) NULL
#define g_base_info_unref(info)
