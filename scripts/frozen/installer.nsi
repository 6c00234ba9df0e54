; The Windows installer, for one user and with no administrator. package.py defines the constants
; and writes files.nsh. The user's data is in another folder, which nothing here touches.

Unicode true
!if /FileExists "${NSISDIR}/Stubs/zlib-amd64-unicode"
  Target amd64-unicode ; Debian's NSIS has it, and Wine then needs no 32-bit libraries
!endif
SetCompressor /SOLID lzma
SetCompressorDictSize 128 ; MB, enough to reach from one executable's bytecode to the other's copy
RequestExecutionLevel user
ManifestDPIAware true

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include Sections.nsh
!include WinVer.nsh
!include x64.nsh
!include "${WORK}/files.nsh"

!define PROGRAM "${TITLE}.exe"
!define CLASSES "Software\Classes"
!define PROG_ID "OthelloArena.Games"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${NAME}"
!define SHCNE_ASSOCCHANGED 0x08000000

Name "${TITLE}"
OutFile "${OUTPUT}"
BrandingText "${TITLE} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\${TITLE}"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

VIProductVersion "${VERSION_NUMBERS}"
VIAddVersionKey /LANG=0 ProductName "${TITLE}"
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "${TITLE} Setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "${COPYRIGHT}"

!define MUI_ICON "${WORK}/icon.ico"
!define MUI_UNICON "${WORK}/icon.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WORK}/side.bmp"
!define MUI_WELCOMEFINISHPAGE_BITMAP_STRETCH AspectFitHeight
!define MUI_COMPONENTSPAGE_NODESC

!define MUI_WELCOMEPAGE_TITLE "${TITLE} ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_COMPONENTS
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE CheckFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "$(Ready)"
!define MUI_FINISHPAGE_TEXT "$(InStartMenu)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\${PROGRAM}"
!define MUI_FINISHPAGE_RUN_TEXT "$(PlayNow)"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!insertmacro MUI_PAGE_FINISH

!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DataStays)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows' own language chooses. Any but Japanese gets the first.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Japanese

!macro Text id english japanese
  LangString ${id} ${LANG_ENGLISH} "${english}"
  LangString ${id} ${LANG_JAPANESE} "${japanese}"
!macroend

!insertmacro Text Welcome \
  "Play Othello and Connect, learn with a coach, and train an AI of your own.$\n$\nIt is installed for you alone, and needs no administrator. If you have an earlier version, your games, AIs and settings are kept." \
  "オセロやコネクトで遊び、コーチと学び、自分だけのAIを育てましょう。$\n$\nいまのユーザーだけにインストールするので、管理者の権限は要りません。前のバージョンの棋譜、AI、設定はそのまま引き継がれます。"
!insertmacro Text FileTypes "Open .ggf and .wtb game files" "棋譜ファイル（.ggf、.wtb）を開く"
!insertmacro Text DesktopShortcut "Shortcut on the desktop" "デスクトップのショートカット"
!insertmacro Text GameFile "Othello games" "オセロの棋譜"
!insertmacro Text Ready "Ready to play" "準備ができました"
!insertmacro Text InStartMenu "${TITLE} is in the Start menu." "${TITLE} はスタートメニューから起動できます。"
!insertmacro Text PlayNow "Play now" "いますぐ遊ぶ"
!insertmacro Text DataStays \
  "This removes the program. Your games, AIs and settings stay in $LOCALAPPDATA\${NAME}." \
  "プログラムを削除します。棋譜、AI、設定は $LOCALAPPDATA\${NAME} に残ります。"
!insertmacro Text StillRunning \
  "${TITLE} is running. Close it, and then choose Retry." \
  "${TITLE} が起動しています。終了してから「再試行」を選んでください。"
!insertmacro Text CannotWrite \
  "You cannot write to $INSTDIR. Choose another folder." \
  "$INSTDIR には書き込めません。別のフォルダーを選んでください。"
!insertmacro Text OldWindows \
  "${TITLE} needs 64-bit Windows 10 or later." \
  "${TITLE} には、64ビット版の Windows 10 以降が必要です。"

; A running executable cannot be opened for writing.
!macro WaitUntilClosed executable
  ${DoWhile} ${FileExists} "${executable}"
    ClearErrors
    FileOpen $0 "${executable}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
!macroend

; It joins "Open with", and becomes the default only where no other program is.
!macro Associate suffix
  WriteRegStr HKCU "${CLASSES}\${suffix}\OpenWithProgids" "${PROG_ID}" ""
  ReadRegStr $0 HKCU "${CLASSES}\${suffix}" ""
  ReadRegStr $1 HKCR "${suffix}" ""
  ${If} "$0$1" == ""
    WriteRegStr HKCU "${CLASSES}\${suffix}" "" "${PROG_ID}"
  ${EndIf}
!macroend

!macro Dissociate suffix
  DeleteRegValue HKCU "${CLASSES}\${suffix}\OpenWithProgids" "${PROG_ID}"
  DeleteRegKey /ifempty HKCU "${CLASSES}\${suffix}\OpenWithProgids"
  ReadRegStr $0 HKCU "${CLASSES}\${suffix}" ""
  ${If} $0 == "${PROG_ID}"
    DeleteRegValue HKCU "${CLASSES}\${suffix}" ""
  ${EndIf}
  DeleteRegKey /ifempty HKCU "${CLASSES}\${suffix}"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i ${SHCNE_ASSOCCHANGED}, i 0, p 0, p 0)"
!macroend

Function CheckFolder
  ; Among someone else's files it takes a folder of its own, so that it replaces none.
  ${DirState} "$INSTDIR" $0
  ${GetFileName} "$INSTDIR" $1
  ${If} $0 == 1
  ${AndIf} $1 != "${TITLE}"
  ${AndIfNot} ${FileExists} "$INSTDIR\${PROGRAM}"
    StrCpy $INSTDIR "$INSTDIR\${TITLE}"
  ${EndIf}
  CreateDirectory "$INSTDIR"
  ClearErrors
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    MessageBox MB_OK|MB_ICONEXCLAMATION "$(CannotWrite)" /SD IDOK
    Abort
  ${EndIf}
  Delete $0
FunctionEnd

; Only that version's own uninstaller knows which files it had.
Function RemoveEarlierVersion
  ReadRegStr $R0 HKCU "${UNINSTALL_KEY}" InstallLocation
  ${If} $R0 != ""
  ${AndIf} ${FileExists} "$R0\uninstall.exe"
    !insertmacro WaitUntilClosed "$R0\${PROGRAM}"
    !insertmacro WaitUntilClosed "$R0\${NAME}.exe"
    ExecWait '"$R0\uninstall.exe" /S _?=$R0' ; with _?= it runs in place, so it can be waited for
    Delete "$R0\uninstall.exe"
    RMDir $R0
  ${EndIf}
FunctionEnd

Section "${TITLE}"
  SectionIn RO
  Call CheckFolder ; a silent install shows no page
  Call RemoveEarlierVersion

  ; The uninstaller comes first, so that an install which fails halfway can be removed.
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${TITLE}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\${PROGRAM}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The ${TITLE} authors"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1

  !insertmacro InstallFiles
  SetOutPath "$INSTDIR" ; where the shortcuts start
  CreateShortcut "$SMPROGRAMS\${TITLE}.lnk" "$INSTDIR\${PROGRAM}"
SectionEnd

Section "$(FileTypes)" FILE_TYPES
  WriteRegStr HKCU "${CLASSES}\${PROG_ID}" "" "$(GameFile)"
  WriteRegStr HKCU "${CLASSES}\${PROG_ID}\DefaultIcon" "" "$INSTDIR\${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${PROG_ID}\shell\open\command" "" '"$INSTDIR\${PROGRAM}" "%1"'
  !insertmacro ForEachSuffix Associate
  !insertmacro TellExplorer
SectionEnd

Section /o "$(DesktopShortcut)" DESKTOP_SHORTCUT
  CreateShortcut "$DESKTOP\${TITLE}.lnk" "$INSTDIR\${PROGRAM}"
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" DesktopShortcut 1
SectionEnd

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${RunningX64}
    MessageBox MB_OK|MB_ICONSTOP "$(OldWindows)" /SD IDOK
    Abort
  ${EndIf}

  ; An upgrade starts from the choices of last time.
  ReadRegStr $0 HKCU "${UNINSTALL_KEY}" InstallLocation
  ReadRegStr $1 HKCU "${CLASSES}\${PROG_ID}" ""
  ${If} $0 != ""
  ${AndIf} $1 == ""
    !insertmacro UnselectSection ${FILE_TYPES}
  ${EndIf}
  ReadRegDWORD $0 HKCU "${UNINSTALL_KEY}" DesktopShortcut
  ${If} $0 == 1
  ${AndIf} ${FileExists} "$DESKTOP\${TITLE}.lnk"
    !insertmacro SelectSection ${DESKTOP_SHORTCUT}
  ${EndIf}
FunctionEnd

Section Uninstall
  !insertmacro WaitUntilClosed "$INSTDIR\${PROGRAM}"
  !insertmacro WaitUntilClosed "$INSTDIR\${NAME}.exe"

  ; Each file goes by its name, and a folder only once it is empty.
  !insertmacro RemoveFiles
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"

  Delete "$SMPROGRAMS\${TITLE}.lnk"
  ReadRegDWORD $0 HKCU "${UNINSTALL_KEY}" DesktopShortcut
  ${If} $0 == 1
    Delete "$DESKTOP\${TITLE}.lnk"
  ${EndIf}
  !insertmacro ForEachSuffix Dissociate
  DeleteRegKey HKCU "${CLASSES}\${PROG_ID}"
  !insertmacro TellExplorer
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
