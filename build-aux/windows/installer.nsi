; Installs Tessera for one user.  ./setup defines STAGE, VERSION and INSTALLER.
;
; With /S it shows nothing.  It then exits with 2 if a running GIMP stopped it, and with 3 if it found
; no GIMP 3 and installed only the command.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
Name "Tessera ${VERSION}"
OutFile "${INSTALLER}"

!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh
!include WordFunc.nsh

!define HOME "$LOCALAPPDATA\Programs\Tessera"
!define MODULES "$LOCALAPPDATA\gegl-0.4\plug-ins"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Tessera"

Var Outcome

!define MUI_WELCOMEPAGE_TEXT "This installs Tessera in GIMP 3, and the command tessera. It installs for you alone, and needs no administrator.$\n$\nTessera for Windows is a preview. Close GIMP before you go on."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "$Outcome"
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Inserts a macro for each user folder of GIMP 3, with the plug-in's place there in $R2.
!macro ForEachGimp action
  FindFirst $R0 $R1 "$APPDATA\GIMP\3.*"
  ${DoWhile} $R1 != ""
    ${If} ${FileExists} "$APPDATA\GIMP\$R1\*.*"
      StrCpy $R2 "$APPDATA\GIMP\$R1\plug-ins\tessera"
      !insertmacro ${action}
    ${EndIf}
    FindNext $R0 $R1
  ${Loop}
  FindClose $R0
!macroend

; A program that is running cannot be opened for writing.
!macro StopIfInUse file
  ${DoWhile} ${FileExists} "${file}"
    ClearErrors
    FileOpen $0 "${file}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${ExitDo}
    ${ElseIf} ${Cmd} `MessageBox MB_RETRYCANCEL "Tessera is in use. Close GIMP and the command tessera, and then press Retry." /SD IDCANCEL IDCANCEL`
      Abort "Nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

!macro RemovePlugIn
  Delete "$R2\tessera.exe"
  RMDir /r "$R2\help"
  RMDir /r "$R2\locale"
  RMDir "$R2"
!macroend

!macro RemoveFiles
  !insertmacro StopIfInUse "${MODULES}\tessera.dll"
  !insertmacro StopIfInUse "${HOME}\bin\tessera.exe"
  !insertmacro ForEachGimp RemovePlugIn
  Delete "${MODULES}\tessera.dll"
  RMDir /r "${HOME}\bin"
  RMDir /r "${HOME}\lib"
  RMDir /r "${HOME}\licenses"
!macroend

!macro PlacePlugIn
  SetOutPath "$R2"
  File /r "${STAGE}/plug-ins/tessera/*"
  SetOutPath "${MODULES}"
  File "${STAGE}/live-filters/tessera.dll"
  StrCpy $Outcome "Start GIMP, and look in Filters > Tessera."
!macroend

; GIMP takes over an older version's settings only if it makes its folder itself.
!macro LetGimpMakeFolder programs
  ${IfNot} ${FileExists} "$APPDATA\GIMP\3.*"
    FindFirst $0 $1 "${programs}\GIMP 3\bin\gimp-console*.exe"
    FindClose $0
    ${If} $1 != ""
      DetailPrint "Starting GIMP once, so that it makes its folder"
      nsExec::Exec '"${programs}\GIMP 3\bin\$1" -n -i -d -f --batch-interpreter=plug-in-script-fu-eval -b 0 --quit'
      Pop $0
    ${EndIf}
  ${EndIf}
!macroend

; Leaves the user's PATH without our folder in $0.  $1 is 0 if that PATH is too long for this
; installer's strings, since writing it back would then lose part of it.
!macro ReadPath
  System::Call 'advapi32::RegGetValueW(p 0x80000001, w "Environment", w "Path", i 0x1000ffff, p 0, p 0, *i 0 r2) i .r3'
  StrLen $1 "${HOME}"
  IntOp $2 $2 / 2
  IntOp $2 $2 + $1
  IntOp $2 $2 + 16
  StrCpy $1 0
  ; 2 means that the user has no PATH yet.
  ${If} $3 = 2
  ${OrIf} $3 = 0
    ${If} $2 < ${NSIS_MAX_STRLEN}
      StrCpy $1 1
      ReadRegStr $0 HKCU Environment Path
      ${WordReplace} ";$0;" ";${HOME}\bin;" ";" + $0
      StrCpy $0 $0 -1 1
    ${EndIf}
  ${EndIf}
!macroend

!macro WritePath value
  WriteRegExpandStr HKCU Environment Path "${value}"
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 STR:Environment /TIMEOUT=2000
!macroend

Section
  !insertmacro RemoveFiles
  SetOutPath "${HOME}"
  File /r "${STAGE}/bin" "${STAGE}/licenses"
  SetOutPath "${HOME}\lib"
  File /r "${STAGE}/lib/*"
  WriteUninstaller "${HOME}\uninstall.exe"
  WriteRegStr HKCU "${LISTING}" DisplayName Tessera
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" UninstallString '"${HOME}\uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"${HOME}\uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1

  !insertmacro LetGimpMakeFolder "$LOCALAPPDATA\Programs"
  !insertmacro LetGimpMakeFolder "$PROGRAMFILES64"
  !insertmacro ForEachGimp PlacePlugIn
  ${If} $Outcome == ""
    StrCpy $Outcome "GIMP 3 was not found, so only the command is installed. Install GIMP 3, start it once, and run this installer again."
    SetErrorLevel 3
  ${EndIf}

  ; Last on the PATH, so that no other program gets the command's libraries in place of its own.
  !insertmacro ReadPath
  ${If} $1 = 0
    StrCpy $Outcome "$Outcome$\n$\nYour PATH is too long for this installer to change. To use the command, add ${HOME}\bin to it."
  ${Else}
    ${IfThen} $0 != "" ${|} StrCpy $0 "$0;" ${|}
    !insertmacro WritePath "$0${HOME}\bin"
  ${EndIf}
SectionEnd

Function un.onInit
  StrCpy $INSTDIR "${HOME}"
FunctionEnd

Section Uninstall
  !insertmacro RemoveFiles
  Delete "${HOME}\uninstall.exe"
  RMDir "${HOME}"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro ReadPath
  ${If} $1 = 1
    !insertmacro WritePath "$0"
  ${EndIf}
SectionEnd
